const TUMBLE_MS = 420;
const FLICKER_MS = 70;

/** The dice of one roll. */
export const diceOf = (die) => (die ? [die, ...(die.more ?? [])] : []);

export class Die {
  #timer;

  constructor(root, signal) {
    this.root = root;
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  get #svgs() {
    return [...this.root.querySelectorAll("[data-die]")];
  }

  /** `faceOf` can show other faces than those that were rolled. */
  show(die, colours, faceOf = ({ face }) => face) {
    const dice = diceOf(die);
    this.#svgs.forEach(({ dataset }, index) => {
      dataset.face = dice[index] ? faceOf(dice[index]) : 0;
      if (dice[index]) dataset.colour = colours[dice[index].seat];
      else delete dataset.colour;
    });
    this.root.querySelector("[data-die-owner]")?.replaceChildren(die?.name ?? "");
  }

  /** The faces that flicker past are always the same, so they give nothing away. */
  async tumble(die, colours, pace) {
    const svgs = this.#svgs;
    if (!svgs.length) return;
    const faces = [5, 2, 6, 3, 1, 4, 2];
    let turn = 0;
    const flicker = () => this.show(die, colours, () => faces[turn++ % faces.length]);
    flicker();
    this.#timer = setInterval(flicker, FLICKER_MS);
    const frames = [
      { transform: "rotate(0) scale(1)" },
      { transform: "translateY(-10px) rotate(200deg) scale(0.8)" },
      { transform: "rotate(372deg) scale(1.12)", offset: 0.85 },
      { transform: "rotate(360deg) scale(1)" },
    ];
    const timing = { duration: TUMBLE_MS * pace, easing: "ease-out" };
    await Promise.all(svgs.map((svg) => svg.animate(frames, timing).finished));
    clearInterval(this.#timer);
    // The table may have been drawn anew meanwhile.
    if (svgs[0] === this.#svgs[0]) this.show(die, colours);
  }
}
