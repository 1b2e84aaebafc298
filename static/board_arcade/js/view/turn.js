// A turn of several steps. They stay in this browser, and can be taken back, until it is confirmed.

/** Offers list their `next` steps, or else `fetchSteps(after, indices)` gives them, or nothing if it fails. */
export class Turn {
  /** The offers that were taken, in order. */
  #steps = [];
  #state = null;

  constructor(screen, fetchSteps, confirmLabel) {
    this.screen = screen;
    this.fetchSteps = fetchSteps;
    this.confirmLabel = confirmLabel;
  }

  /** The screen drops its draft when the match moves on. */
  get steps() {
    return this.screen.draft ? this.#steps : [];
  }

  async take(steps) {
    const { screen } = this;
    screen.settle();
    const taken = [...this.steps, ...steps];
    this.#set(taken, { movesPieces: false });
    screen.panel.announce(`${steps.map((step) => step.label).join(". ")}. ${steps.at(-1).prompt}`);
    const isCurrent = () => this.steps === taken;
    this.#completeList(taken, isCurrent);
    await screen.animateStep(
      steps.flatMap((step) => step.motions),
      isCurrent,
    );
    // Drawing would unlock the controls, if the turn has been confirmed meanwhile.
    if (isCurrent() && screen.awaits("move")) screen.draw();
  }

  undo() {
    const { screen } = this;
    screen.settle();
    const taken = this.steps.slice(0, -1);
    this.#set(taken);
    screen.panel.announce(screen.drawn.prompt);
    if (taken.length) this.#completeList(taken, () => this.steps === taken);
  }

  /** Start the turn again, with a button for all of `offer` before the steps. */
  suggest(offer) {
    this.#set([], { suggested: [offer] });
  }

  #set(steps, { movesPieces = true, suggested = [] } = {}) {
    const { screen } = this;
    if (!this.steps.length) this.#state = screen.shown;
    const state = this.#state;
    const last = steps.at(-1) ?? { ...state, next: state.moves };
    const confirm = last.action ? [{ action: last.action, label: this.confirmLabel }] : [];
    const spots = state.spots.map((own, seat) =>
      Object.assign({}, own, ...steps.map((step) => step.changes[seat])),
    );
    const moves = [...suggested, ...confirm, ...(last.next ?? [])];
    this.#steps = steps;
    screen.draft = { spots, moves, scores: last.scores, prompt: last.prompt, hasSteps: steps.length > 0 };
    screen.draw(movesPieces);
  }

  async #completeList(taken, isCurrent) {
    const last = taken.at(-1);
    // By label, because a later push of the same position has equal offers but other objects.
    const lists = [this.#state.moves, ...taken.map((step) => step.next)];
    const indices = taken.map((step, depth) => lists[depth].findIndex(({ label }) => label === step.label));
    while (!last.next && isCurrent()) {
      last.next = await this.fetchSteps(this.#state.after, indices);
      if (last.next && isCurrent() && this.screen.awaits("move")) this.#set(taken, { movesPieces: false });
    }
  }
}
