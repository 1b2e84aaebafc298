// Shows states one after another. Animations are skipped when too many states are waiting.

import { Board, travelTime } from "./board.js";
import { Die } from "./die.js";
import { Effects } from "./effects.js";
import { Marks } from "./marks.js";
import { Panel } from "./panel.js";

const MOST_STATES_BEHIND = 3;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Screen {
  shown = null;
  /** When the state on screen arrived. */
  shownSince = 0;
  /** While a turn is being collected, what is drawn in place of those parts of `shown`. */
  draft = null;
  /** A table sets these. A replay has neither. */
  chooser = null;
  turn = null;
  /** The `after` of a tap that is still on its way to the table, which takes no other meanwhile. */
  sentAfter = null;
  #queue = [];
  #isDraining = false;
  #isLocked = false;
  #jumps = 0;

  /** `onShown` is called after each queued state is drawn, and `playSound` with the name of a sound. */
  constructor(root, signal, onShown = () => {}, playSound = () => {}) {
    this.root = root;
    this.signal = signal;
    this.onShown = onShown;
    this.playSound = playSound;
    this.marks = new Marks(root);
    this.panel = new Panel(root, signal);
    this.die = new Die(root, signal);
    this.board = new Board(root);
    this.effects = new Effects(root);
    document.addEventListener("visibilitychange", () => document.hidden && this.#finishAnimations(), {
      signal,
    });
    signal.addEventListener("abort", () => this.#finishAnimations());
  }

  /** Take a new config. With `update`, jump straight to that state. */
  configure(config, update) {
    const isJump = update && this.shown;
    this.config = config;
    if (update) {
      this.#jumps++;
      this.#queue = [];
      this.#finishAnimations();
      // The first turn may have been begun on the opening position.
      if (update.after || this.shown?.stage !== "seeding") this.draft = null;
      this.shown = update;
      this.shownSince = performance.now();
      this.#markLastMove(null);
    }
    if (update || !this.#isDraining) this.draw();
    else this.panel.showSeats(this.drawn);
    if (isJump) this.panel.announce(this.#status());
  }

  enqueue(update) {
    this.#queue.push({ update, at: performance.now() });
    if (this.#queue.length > MOST_STATES_BEHIND) this.#finishAnimations();
    if (!this.#isDraining) this.#drain();
  }

  /** Whether this screen may now "roll" or "move". */
  awaits(action) {
    const isHeld = this.#isLocked || this.sentAfter === this.shown.after;
    const isOpen = !isHeld && !["ended", "gone"].includes(this.root.dataset.connection);
    return isOpen && [action, "either"].includes(this.shown.awaits) && this.#hasTurn();
  }

  lock() {
    this.#isLocked = true;
    this.panel.showControls(false, []);
    if (this.root.dataset.shape !== "lobby") this.chooser?.show([]);
  }

  unlock() {
    const wasHeld = this.#isLocked || this.sentAfter !== null;
    this.sentAfter = null;
    if (wasHeld && !this.#isDraining) this.draw();
  }

  get drawn() {
    return { ...this.shown, ...this.draft };
  }

  get offers() {
    return this.awaits("move") ? this.drawn.moves : [];
  }

  offerOf(button) {
    return this.offers[[...this.root.querySelectorAll(".ba-move")].indexOf(button)];
  }

  /** Put every piece where it is going. */
  settle() {
    this.#finishAnimations();
    this.board.place(this.drawn.spots);
  }

  /** Animate a step of this player's own turn, while it `isCurrent`. */
  async animateStep(motions, isCurrent) {
    const isWanted = () => isCurrent() && !this.signal.aborted && !reducedMotion.matches;
    if (!isWanted()) this.#playLastSound({ motions });
    for (const motion of motions) if (isWanted()) await this.#move(motion, this.shown.pace, isWanted);
  }

  async #drain() {
    this.#isDraining = true;
    while (this.#queue.length) {
      const { update, at } = this.#queue.shift();
      const [before, oldStatus, jumps] = [this.shown, this.#status(), this.#jumps];
      const isNext = update.after === before.after + 1;
      // A player who has confirmed a turn has already seen its steps.
      const wasSeen = this.sentAfter === before.after && this.draft?.hasSteps;
      if (update.after !== before.after || !update.awaits) this.#dropDraft(wasSeen);
      if (isNext && !wasSeen) await this.#animate(update);
      if (this.signal.aborted) return;
      if (jumps !== this.#jumps) {
        // The screen jumped to another state meanwhile. Draw again, to undo what the animation left.
        this.draw();
        continue;
      }

      this.shown = update;
      this.shownSince = at;
      this.draw();
      if (update.after !== before.after) this.#markLastMove(isNext ? before : null);
      const isAwaited = this.awaits("roll") || this.awaits("move");
      if (isNext && update.stage === "over") this.#celebrate();
      else if (isNext && update.turn !== before.turn && isAwaited) this.playSound("turn");
      // After a gap only the status is read out, never the history.
      const news = isNext ? update.log.at(-1).text : "";
      const status = this.#status() !== oldStatus || (isNext && this.#hasTurn()) ? this.#status() : "";
      this.panel.announce(`${news} ${status}`);
      this.onShown();
    }
    this.#isDraining = false;
  }

  #dropDraft(keepsPieces) {
    this.panel.hideAdvice();
    if (!this.draft) return;
    this.draft = null;
    if (!keepsPieces) this.settle();
  }

  async #animate(update) {
    const jumps = this.#jumps;
    const isWanted = () =>
      !this.signal.aborted &&
      !reducedMotion.matches &&
      !document.hidden &&
      this.#queue.length <= MOST_STATES_BEHIND &&
      jumps === this.#jumps;
    if (!isWanted()) return this.#playLastSound(update);
    const pace = update.pace ?? 1;
    this.lock();
    if (update.rolled) {
      this.playSound("roll");
      await this.die.tumble(update.die, this.config.colours, pace);
    }
    for (const motion of update.motions) if (isWanted()) await this.#move(motion, pace, isWanted);
  }

  async #move(motion, pace, isWanted) {
    const { kind, seat, path, arrives } = motion;
    const colour = this.config.colours[seat];
    this.marks.clearTrail();
    this.marks.removeBondOf(motion);
    this.playSound(kind, { times: kind === "walk" ? path.length : 1, ms: travelTime(motion) * pace });
    const burst = (name, point) => this.effects.burst(name, point, colour);
    const start = this.board.spotOf(motion);
    if (kind === "captured" && start) burst(kind, start);
    await this.board.travel(motion, pace);
    if (!isWanted() || kind === "captured" || !path.length) return;
    burst(arrives ? "arrive" : kind, path.at(-1));
    if (arrives) this.playSound("arrive");
  }

  /** With no animation to follow, only the sound of the last motion is played. */
  #playLastSound({ motions, rolled }) {
    const last = motions.at(-1);
    if (!document.hidden && !this.#queue.length)
      this.playSound(last?.arrives ? "arrive" : (last?.kind ?? (rolled && "roll")));
  }

  #celebrate() {
    if (this.shown.ending === "drawn") return this.playSound("turn");
    this.playSound("win");
    if (!reducedMotion.matches && !document.hidden) this.effects.confetti();
  }

  #markLastMove(before) {
    if (this.root.dataset.shape === "lobby") return;
    if (!before) this.marks.clearTrail();
    this.marks.showTrail(this.shown, before, this.config.colours);
  }

  #finishAnimations() {
    for (const animation of this.root.getAnimations({ subtree: true })) animation.finish();
  }

  #hasTurn() {
    return this.config.seats?.includes(this.shown.turn) ?? false;
  }

  #status() {
    const { addressed = [], prompt, status } = this.drawn;
    return addressed.some((seat) => this.config.seats.includes(seat)) ? prompt : status;
  }

  draw(movesPieces = true) {
    const { drawn: shown, config } = this;
    this.#isLocked = false;
    this.root.dataset.stage = shown.stage ?? "replay";
    this.root.dataset.after = shown.after;
    this.root.dataset.acting = this.#hasTurn() ? shown.turn : "";
    this.panel.noteNames(shown.names);
    // The server renders all of a lobby, and its preview board may not fit this state's pieces.
    if (this.root.dataset.shape === "lobby") return;
    if (movesPieces) this.board.place(shown.spots, shown.hasSteps ? [] : shown.motions);
    this.marks.showBonds(this.shown, config.colours);
    this.die.show(shown.die, config.colours);
    this.panel.showStatus(this.#status());
    this.panel.showSeats(shown);
    this.panel.showLog(shown.log, config.colours);
    this.panel.showControls(this.awaits("roll") && !shown.hasSteps, this.offers);
    this.chooser?.show(this.offers);
  }
}
