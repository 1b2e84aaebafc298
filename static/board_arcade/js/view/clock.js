const URGENT_SECONDS = 10;

export class Clock {
  #timer;

  constructor(root, signal) {
    this.root = root;
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  /** `seconds` were left at `since`. The device's date is not used, because it may be wrong. */
  set(seconds, since = performance.now()) {
    clearInterval(this.#timer);
    const draw = () => {
      const face = this.root.querySelector("[data-clock]");
      if (!face) return;
      const left = Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000));
      face.hidden = seconds == null;
      face.textContent = seconds == null ? "" : left;
      face.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
    };
    draw();
    if (seconds != null) this.#timer = setInterval(draw, 250);
  }
}
