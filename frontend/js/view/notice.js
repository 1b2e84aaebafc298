const FLASH_MS = 5000;

/** The table's message line. A held text, such as "offline", stays. A flashed one covers it briefly. */
export class Notice {
  #held = "";
  #offer = [];
  #timer;

  constructor(root, signal) {
    this.root = root;
    this.signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.line = root.querySelector("[data-notice]");
    if (this.line.textContent) this.flash(this.line.textContent);
  }

  /** `offer` names a button from offers.html to put beside the text. */
  hold(text, offer) {
    if (text === this.#held) return;
    this.#held = text;
    const button = this.root.querySelector(`[data-offer=${offer}]`)?.content.firstChild;
    this.#offer = text && button ? [button.cloneNode(true)] : [];
    this.line.toggleAttribute("data-stays", this.#offer.length > 0);
    this.#showHeld();
  }

  #showHeld() {
    clearTimeout(this.#timer);
    this.line.textContent = this.#held;
    this.line.append(...this.#offer);
  }

  flash(text) {
    if (this.signal.aborted) return;
    clearTimeout(this.#timer);
    this.line.textContent = text;
    this.#timer = setTimeout(() => this.#showHeld(), FLASH_MS);
  }
}
