// Shows states one after another. Animation only follows state, and is dropped when it falls behind.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Die } from "./die.js";
import { Panel } from "./panel.js";

const MOST_STATES_BEHIND = 3;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Screen {
  shown = null;
  #queue = [];
  #isDraining = false;
  #isLocked = false;
  #epoch = 0;

  constructor(root, onShown = () => {}) {
    this.root = root;
    this.onShown = onShown;
    this.panel = new Panel(root);
    this.clock = new Clock(root);
    this.die = new Die(root);
    this.board = new Board(root);
    document.addEventListener("visibilitychange", () => document.hidden && this.#finishAnimations());
  }

  /** Take a new config. With `update`, jump straight to that state. */
  configure(config, update) {
    const wasElsewhere = update && this.shown;
    this.config = config;
    if (update) {
      this.#epoch++;
      this.#queue = [];
      this.#finishAnimations();
      this.shown = update;
      this.clock.set(update.clock);
    }
    if (update || !this.#isDraining) this.#draw();
    else this.panel.showSeats(this.shown);
    if (wasElsewhere) this.panel.announce(this.#status());
  }

  enqueue(update) {
    this.#queue.push({ update, at: performance.now() });
    if (this.#queue.length > MOST_STATES_BEHIND) this.#finishAnimations();
    if (!this.#isDraining) this.#drain();
  }

  /** Whether this screen may now "roll" or "move". */
  awaits(action) {
    return !this.#isLocked && this.shown.awaits === action && this.#hasTurn();
  }

  lock() {
    this.#isLocked = true;
    this.panel.showControls(false, []);
    this.board.showMoves([], this.config.colours);
  }

  unlock() {
    if (this.#isLocked && !this.#isDraining) this.#draw();
  }

  moveNear(event) {
    return this.awaits("move") ? this.board.nearest(this.shown.moves, event) : null;
  }

  async #drain() {
    this.#isDraining = true;
    while (this.#queue.length) {
      const { update, at } = this.#queue.shift();
      const [before, said, epoch] = [this.shown, this.#status(), this.#epoch];
      const isNext = update.after === before.after + 1;
      if (isNext) await this.#animate(update);
      if (epoch !== this.#epoch) {
        // The die that was tumbling has just landed on the new board.
        this.#draw();
        continue;
      }

      this.shown = update;
      this.clock.set(update.clock, at);
      this.#draw();
      // After a gap only the status is read out, never the history.
      const news = isNext ? update.log.at(-1).text : "";
      const status = this.#status() !== said || (isNext && this.#hasTurn()) ? this.#status() : "";
      this.panel.announce(`${news} ${status}`);
      this.panel.showReactions(update.reactions?.filter((each) => each.number > before.version));
      this.onShown(update, before);
    }
    this.#isDraining = false;
  }

  async #animate(update) {
    const epoch = this.#epoch;
    const isWanted = () =>
      !stillness.matches &&
      !document.hidden &&
      this.#queue.length <= MOST_STATES_BEHIND &&
      epoch === this.#epoch;
    if (!isWanted()) return;
    this.lock();
    if (update.rolled) await this.die.tumble(update.die, this.config.colours);
    for (const motion of update.motions) if (isWanted()) await this.board.travel(motion);
  }

  #finishAnimations() {
    for (const animation of this.root.getAnimations({ subtree: true })) animation.finish();
  }

  #hasTurn() {
    return this.config.seats?.includes(this.shown.turn) ?? false;
  }

  #status() {
    const { addressed = [], prompt, status } = this.shown;
    return addressed.some((seat) => this.config.seats.includes(seat)) ? prompt : status;
  }

  #draw() {
    const { shown, config } = this;
    this.#isLocked = false;
    this.root.dataset.stage = shown.stage ?? "replay";
    this.root.dataset.after = shown.after;
    // A lobby is all regions, and its board may be for other options than this state's.
    if (this.root.dataset.shape === "lobby") return;
    const offers = this.awaits("move") ? shown.moves : [];
    this.board.place(shown.spots);
    this.board.showMoves(offers, config.colours);
    this.die.show(shown.die, config.colours);
    this.panel.showStatus(this.#status());
    this.panel.showSeats(shown);
    this.panel.showLog(shown.log, config.colours);
    this.panel.showControls(this.awaits("roll"), offers);
  }
}
