/** Keeps the screen on, where the browser can. */
class WakeLock {
  #isWanted = false;
  /** The promise of a lock that is held, or has been asked for. */
  #request = null;

  constructor(root, signal) {
    const ask = () => this.#ask();
    // Hiding the page ends a lock, and WebKit grants one only during a tap.
    document.addEventListener("visibilitychange", ask, { signal });
    root.addEventListener("click", ask, { signal, capture: true });
    signal.addEventListener("abort", () => this.want(false));
  }

  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (isWanted) return this.#ask();
    this.#request?.then((lock) => lock.release()).catch(() => {});
    this.#request = null;
  }

  #ask() {
    if (!this.#isWanted || this.#request || document.hidden || !navigator.wakeLock) return;
    // eslint-disable-next-line compat/compat
    const request = (this.#request = navigator.wakeLock.request("screen"));
    const forget = () => {
      if (this.#request === request) this.#request = null;
    };
    request.then((lock) => (lock.onrelease = forget), forget);
  }
}

export function keepAwake(table) {
  const lock = new WakeLock(table.root, table.signal);
  const follow = ({ latest, config }) => lock.want(latest.stage === "playing" && config.seats.length > 0);
  table.observers.push(follow);
  follow(table);
}
