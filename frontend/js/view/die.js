const TUMBLE_MS = 420;
const FLICKER_MS = 70;
// If a roll's result takes longer than this, the dice wait for it with blank faces.
const LONGEST_MS = 6000;
// The faces that flicker past are always the same, so they give nothing away.
const FLICKERING = [5, 2, 6, 3, 1, 4, 2];
const FRAMES = [
  { transform: "rotate(0) scale(1)" },
  { transform: "translateY(-10px) rotate(200deg) scale(0.8)" },
  { transform: "rotate(372deg) scale(1.12)", offset: 0.85 },
  { transform: "rotate(360deg) scale(1)" },
];

/** The dice of one roll. */
export const diceOf = (die) => (die ? [die, ...(die.more ?? [])] : []);

/** All the dice in the tray after a roll, with those that were kept first. */
export const trayOf = (die) => [
  ...(die?.kept ?? []).map((face) => ({ seat: die.seat, face, isKept: true })),
  ...diceOf(die),
];

export class Die {
  #timer;
  #animations = [];
  /** While the dice tumble, a promise that they have turned over once. */
  #firstTurn = null;

  constructor(root, signal) {
    this.root = root;
    signal.addEventListener("abort", () => this.#stop());
  }

  get #svgs() {
    return [...this.root.querySelectorAll("[data-die]")];
  }

  get isTumbling() {
    return this.#firstTurn !== null;
  }

  show(die, colours) {
    this.#stop();
    this.#draw(trayOf(die), die?.name, colours, die?.spent);
  }

  /** Set the dice tumbling before their faces are known. */
  async start(die, colours, pace) {
    if (this.isTumbling) return;
    const tray = trayOf(die);
    const dice = die.face ? tray : this.#svgs.map((_, index) => tray[index] ?? die);
    let count = 0;
    const flickering = (each) =>
      each.isKept ? each : { seat: each.seat, face: FLICKERING[count++ % FLICKERING.length] };
    const flicker = () => this.#draw(dice.map(flickering), die.name, colours);
    flicker();
    this.#timer = setInterval(flicker, FLICKER_MS);
    const first = (this.#firstTurn = this.#turnOver(pace));
    await first;
    for (let turns = 1; turns * TUMBLE_MS * pace < LONGEST_MS && this.#firstTurn === first; turns++)
      await this.#turnOver(pace);
    if (this.#firstTurn === first) this.show(null);
  }

  /** Show a roll, once the dice have turned over at least once. */
  async tumble(die, colours, pace) {
    this.start(die, colours, pace);
    const first = this.#firstTurn;
    await first;
    // Something else may have been shown meanwhile.
    if (this.#firstTurn === first) this.show(die, colours);
  }

  #turnOver(pace) {
    const timing = { duration: TUMBLE_MS * pace, easing: "ease-out" };
    this.#animations = this.#svgs
      .filter((svg) => !("kept" in svg.dataset))
      .map((svg) => svg.animate(FRAMES, timing));
    return Promise.all(this.#animations.map((animation) => animation.finished));
  }

  #stop() {
    clearInterval(this.#timer);
    this.#firstTurn = null;
    for (const animation of this.#animations.splice(0)) animation.finish();
  }

  /** `spent` has the share of each die that the steps of a turn have used so far. */
  #draw(dice, owner = "", colours, spent = []) {
    this.#svgs.forEach(({ dataset }, index) => {
      dataset.face = dice[index]?.face ?? 0;
      if (dice[index]) dataset.colour = colours[dice[index].seat];
      else delete dataset.colour;
      if (dice[index]?.isKept) dataset.kept = "";
      else delete dataset.kept;
      if (spent[index]) dataset.spent = spent[index] < 1 ? "half" : "all";
      else delete dataset.spent;
    });
    this.root.querySelector("[data-die-owner]")?.replaceChildren(owner);
  }
}
