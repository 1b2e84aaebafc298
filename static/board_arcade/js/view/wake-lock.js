/** Keeps the screen on, where the browser can. It lets go of a lock whenever the page is hidden. */
export class WakeLock {
  #isWanted = false;
  #request = null;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#settle());
  }

  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#settle();
  }

  #settle() {
    this.#request?.then((lock) => lock?.release());
    const canAsk = this.#isWanted && !document.hidden;
    this.#request = canAsk ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  }
}
