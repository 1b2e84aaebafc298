const TUMBLE_MS = 420;
const FLICKER_MS = 70;

export class Die {
  #timer;

  constructor(root, signal) {
    this.root = root;
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  get #svg() {
    return this.root.querySelector("[data-die]");
  }

  show(die, colours) {
    this.#svg.dataset.face = die?.face ?? 0;
    if (die) this.#svg.dataset.colour = colours[die.seat];
    else delete this.#svg.dataset.colour;
    this.root.querySelector("[data-die-owner]").textContent = die?.name ?? "";
  }

  /** The faces that flicker past are always the same, so they give nothing away. */
  async tumble(die, colours, pace) {
    const svg = this.#svg;
    if (!svg) return;
    const faces = [5, 2, 6, 3, 1, 4];
    let turn = 0;
    const flicker = () => this.show({ ...die, face: faces[turn++ % faces.length] }, colours);
    flicker();
    this.#timer = setInterval(flicker, FLICKER_MS);
    const frames = [
      { transform: "rotate(0) scale(1)" },
      { transform: "translateY(-10px) rotate(200deg) scale(0.8)" },
      { transform: "rotate(372deg) scale(1.12)", offset: 0.85 },
      { transform: "rotate(360deg) scale(1)" },
    ];
    await svg.animate(frames, { duration: TUMBLE_MS * pace, easing: "ease-out" }).finished;
    clearInterval(this.#timer);
    // The table may have been drawn anew meanwhile.
    if (svg === this.#svg) this.show(die, colours);
  }
}
