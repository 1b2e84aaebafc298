const FLASH_MS = 5000;

/** The table's message line. A held text, such as "offline", stays. A flashed one covers it briefly. */
export class Notice {
  #held = "";
  #timer;

  constructor(root, signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.line = root.querySelector("[data-notice]");
    if (this.line.textContent) this.flash(this.line.textContent);
  }

  hold(text) {
    if (text === this.#held) return;
    clearTimeout(this.#timer);
    this.line.textContent = this.#held = text;
  }

  flash(text) {
    if (this.signal.aborted) return;
    clearTimeout(this.#timer);
    this.line.textContent = text;
    this.#timer = setTimeout(() => (this.line.textContent = this.#held), FLASH_MS);
  }
}
