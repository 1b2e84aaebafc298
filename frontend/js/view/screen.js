// Shows states one after another. Animations are skipped when too many states are waiting.

import { Board, travelTime } from "./board.js";
import { Die } from "./die.js";
import { Effects } from "./effects.js";
import { Holding } from "./holding.js";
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
  /** Called with "captured" or "arrive", and the seat whose piece it is. */
  onMoment = () => {};
  /** The player's own action while it is on its way to the table, which takes no other meanwhile. */
  #tap = null;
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
    this.holding = new Holding(this);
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
      if (update.after !== this.#tap?.after) this.#tap = null;
      if (!this.#tap) this.#finishAnimations();
      // The first turn may have been begun on the opening position.
      if (update.after || this.shown?.stage !== "seeding") this.draft = null;
      this.shown = update;
      this.shownSince = update.receivedAt ?? performance.now();
      this.#markLastMove(null);
    }
    if (update || !this.#isDraining) this.draw();
    else this.panel.showSeats(this.drawn);
    if (isJump) this.panel.announce(this.drawn.status);
  }

  enqueue(update) {
    this.#queue.push(update);
    if (this.#queue.length > MOST_STATES_BEHIND) this.#finishAnimations();
    if (!this.#isDraining) this.#drain();
  }

  /** Whether this screen may now "roll" or "move". */
  awaits(action) {
    const isHeld = this.#isLocked || this.#tap !== null;
    const isOpen = !isHeld && !["ended", "gone"].includes(this.root.dataset.connection);
    return isOpen && [action, "either"].includes(this.shown.awaits) && this.#hasTurn();
  }

  lock() {
    this.#isLocked = true;
    this.panel.showControls(false, []);
    this.holding.show();
    if (this.root.dataset.shape !== "lobby") this.chooser?.show([]);
  }

  /** Answer a tap before the server does: the dice that are not `kept` tumble, or pieces make `motions`. */
  showTap(isRoll, motions = [], kept = null) {
    const { after, turn, names, pace } = this.shown;
    const tap = (this.#tap = { after, isRoll, motions, kept });
    this.lock();
    if (!isRoll) tap.done = this.animateOwn(motions, () => this.#tap === tap);
    else if (this.isAnimated) {
      this.playSound("roll");
      this.die.start({ seat: turn, name: names[turn], kept }, this.config.colours, pace);
    }
  }

  forgetTap() {
    this.#tap = null;
  }

  /** Free the controls, and take back whatever a tap has shown. */
  unlock() {
    if (!this.#isLocked && !this.#tap) return;
    if (this.#tap) this.#finishAnimations();
    this.#tap = null;
    if (!this.#isDraining) this.draw();
  }

  get isAnimated() {
    return !reducedMotion.matches && !document.hidden;
  }

  get drawn() {
    return { ...this.shown, ...this.draft };
  }

  /** The offers that have a button. Those that keep dice are made with the dice themselves. */
  get offers() {
    if (!this.awaits("move")) return [];
    return this.drawn.moves.filter((offer) => !offer.keeps);
  }

  offerOf(button) {
    return this.offers[[...this.root.querySelectorAll(".ba-move")].indexOf(button)];
  }

  /** Put every piece where it is going. */
  settle() {
    this.#finishAnimations();
    this.board.place(this.drawn.spots);
  }

  /** Animate this player's own move or step, while it `isCurrent`. */
  async animateOwn(motions, isCurrent) {
    if (reducedMotion.matches) {
      for (const motion of motions) this.board.jump(motion);
      return this.#playLastSound({ motions });
    }
    const isWanted = () => isCurrent() && !this.signal.aborted;
    for (const motion of motions) if (isWanted()) await this.#move(motion, this.shown.pace, isWanted);
  }

  async #drain() {
    this.#isDraining = true;
    while (this.#queue.length) {
      const update = this.#queue.shift();
      const [before, oldStatus, jumps] = [this.shown, this.drawn.status, this.#jumps];
      const isNext = update.after === before.after + 1;
      // A tap that keeps dice is answered by two plays, and the dice tumble on through the first.
      const awaitsThrow = isNext && this.#tap?.kept && !update.rolled && update.stage !== "over";
      const isAnswer = (update.after !== before.after || update.stage === "over") && !awaitsThrow;
      const tap = isAnswer ? this.#tap : null;
      // The player has already seen the steps of a turn that they confirmed, or the move that they tapped.
      const isAsTapped = tap && !tap.isRoll && JSON.stringify(tap.motions) === JSON.stringify(update.motions);
      const wasSeen = isNext && tap && (this.draft?.hasSteps || (isAsTapped && !update.rolled));
      if (wasSeen) await tap.done;
      if (tap && tap === this.#tap) this.#tap = null;
      if (tap?.motions.length && !wasSeen) this.settle();
      if (update.after !== before.after || !update.awaits) this.#dropDraft(wasSeen);
      if (isNext && !wasSeen) await this.#animate(update);
      if (this.signal.aborted) return;
      if (jumps !== this.#jumps) {
        // The screen jumped to another state meanwhile. Draw again, to undo what the animation left.
        this.draw();
        continue;
      }

      this.shown = update;
      this.shownSince = update.receivedAt ?? performance.now();
      this.draw();
      if (update.after !== before.after) this.#markLastMove(isNext ? before : null);
      const isAwaited = this.awaits("roll") || this.awaits("move");
      if (isNext && update.turn !== before.turn && isAwaited) this.playSound("turn");
      // After a gap only the status is read out, never the history.
      const news = isNext ? update.log.at(-1).text : "";
      const status = this.drawn.status !== oldStatus || (isNext && this.#hasTurn()) ? this.drawn.status : "";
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
      this.isAnimated &&
      this.#queue.length <= MOST_STATES_BEHIND &&
      jumps === this.#jumps;
    if (!isWanted()) return this.#playLastSound(update);
    const pace = update.pace ?? 1;
    this.lock();
    if (update.rolled) {
      if (!this.die.isTumbling) this.playSound("roll");
      await this.die.tumble(update.die, this.config.colours, pace);
    }
    for (const motion of update.motions) if (isWanted()) await this.#move(motion, pace, isWanted);
  }

  async #move(motion, pace, isWanted) {
    const { kind, seat, path, arrives } = motion;
    const colour = this.config.colours[seat] ?? "grey";
    this.marks.clearTrail();
    this.marks.removeBondOf(motion);
    this.playSound(kind, { times: kind === "walk" ? path.length : 1, ms: travelTime(motion) * pace });
    const burst = (name, point) => this.effects.burst(name, point, colour);
    const start = this.board.spotOf(motion);
    if (kind === "captured" && start) burst(kind, start);
    if (kind === "captured") this.onMoment(kind, seat);
    await this.board.travel(motion, pace);
    if (!isWanted() || kind === "captured" || !path.length) return;
    burst(arrives ? "arrive" : kind, path.at(-1));
    if (!arrives) return;
    this.playSound("arrive");
    this.onMoment("arrive", seat);
  }

  /** With no animation to follow, only the sound of the last motion is played. */
  #playLastSound({ motions, rolled }) {
    const last = motions.at(-1);
    if (document.hidden || this.#queue.length) return;
    this.playSound(last?.arrives ? "arrive" : (last?.kind ?? (rolled && "roll")));
    const marked = motions.find(({ kind, arrives }) => arrives || kind === "captured");
    if (marked) this.onMoment(marked.arrives ? "arrive" : "captured", marked.seat);
  }

  #markLastMove(before) {
    if (this.root.dataset.shape === "lobby") return;
    if (!before) this.marks.clearTrail();
    this.marks.showTrail(this.shown, before, this.config.colours);
  }

  #finishAnimations() {
    // A host's own styles may add an animation that has no end, and finishing that would throw.
    const canEnd = ({ playbackRate, effect }) =>
      playbackRate && effect.getComputedTiming().endTime < Infinity;
    for (const animation of this.root.getAnimations({ subtree: true }).filter(canEnd)) animation.finish();
  }

  #hasTurn() {
    return this.config.seats?.includes(this.shown.turn) ?? false;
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
    if (!this.#tap?.motions.length) {
      if (movesPieces) this.board.place(shown.spots, shown.hasSteps ? [] : shown.motions);
      this.marks.showBonds(this.shown, config.colours);
    }
    if (!this.#tap?.isRoll) this.die.show(shown.die, config.colours);
    this.panel.showStatus(this.drawn.status);
    this.panel.showSeats(shown);
    this.board.showLettering(shown.lettering);
    this.root.querySelector(".ba-panel")?.toggleAttribute("data-over", shown.stage === "over");
    this.panel.showLog(shown.log, config.colours);
    this.holding.show();
    const canRoll = (this.awaits("roll") && !shown.hasSteps) || Boolean(this.holding.offer);
    this.panel.showControls(canRoll, this.offers);
    this.chooser?.show(this.offers);
  }
}
