/** Keeps the screen on, where the browser can. Hiding the page ends a lock, so it is requested again. */
export class WakeLock {
  #isWanted = false;
  #request = null;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#update());
  }

  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#update();
  }

  #update() {
    this.#request?.then((lock) => lock?.release());
    const canAsk = this.#isWanted && !document.hidden;
    this.#request = canAsk ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  }
}
