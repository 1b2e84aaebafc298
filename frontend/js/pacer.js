// The server commits a run of bots' plays at once. This shows them one by one, at the table's pace.

export class Pacer {
  #held = [];
  #timers = [];
  #after;
  #shownAt;

  constructor(signal, show) {
    this.show = show;
    signal.addEventListener("abort", () => this.#stopTimers());
  }

  /** The last of `states` is the present. Its `wait` says when the server takes it to be shown. */
  add(states) {
    const [now, { wait = 0, pace = 1, names }] = [performance.now(), states.at(-1)];
    for (const state of states) {
      // A state comes again when the people or the pace change before it is shown.
      const replaced = this.#held.at(-1)?.state.after === state.after ? this.#held.pop() : null;
      this.#held.push({ state: { ...state, receivedAt: now }, pause: replaced?.pause ?? state.pause ?? 0 });
    }
    // The sentences in between may have a name that has just been erased.
    if (this.#held.some(({ state }) => `${state.names}` !== `${names}`))
      this.#held.splice(0, this.#held.length - 1);

    this.#stopTimers();
    let due = this.#shownAt;
    for (const each of this.#held) {
      each.state.pace = pace;
      each.due = due = Math.min(Math.max(now, due + 1000 * each.pause * pace), now + 1000 * wait);
    }
    // Each has its own timer, since a hidden tab may delay a chain of timers by a minute.
    const later = this.#held.filter((each) => each.due > now);
    this.#timers = later.map((each) => setTimeout(() => this.#release(each), each.due - now));
    this.#release(this.#held.at(-later.length - 1));
  }

  /** Drop what is held, because `state` is on the screen now. */
  restart(state) {
    this.#stopTimers();
    [this.#held, this.#after, this.#shownAt] = [[], state.after, performance.now()];
  }

  #stopTimers() {
    this.#timers.splice(0).forEach(clearTimeout);
  }

  #release(last) {
    for (const { state, due } of this.#held.splice(0, this.#held.indexOf(last) + 1)) {
      // The next pause counts from the latest play, and not from a reaction or someone's arrival.
      if (state.after !== this.#after) [this.#after, this.#shownAt] = [state.after, due];
      this.show(state);
    }
  }
}
