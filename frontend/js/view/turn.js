// A turn of several steps. They stay in this browser, and can be taken back, until it is confirmed.

import { sleep } from "../lifecycle.js";
import { withSpots } from "../states.js";
import { EarlyTaps } from "./early-taps.js";

const RETRY_MS = 2000;

/** `fetchSteps(after, indices, isAwaited)` gives the next two steps, or nothing if it fails. */
export class Turn {
  /** The start of the turn, and then each offer that was taken. Each comes to list its `next`. */
  #path = [];
  /** The path whose next two steps have been asked for, until they arrive. */
  #asked = null;

  constructor(screen, fetchSteps, confirmLabel) {
    this.screen = screen;
    this.fetchSteps = fetchSteps;
    this.confirmLabel = confirmLabel;
    this.early = new EarlyTaps(screen, this);
  }

  get knowsNext() {
    return Boolean(this.#path.at(-1).next);
  }

  /** An opening position has no match to ask about. */
  get isLookingAhead() {
    return this.#asked === this.#path && Boolean(this.screen.config.match);
  }

  /** Whether this click only works on the turn, and sends nothing. */
  isStep(control, event) {
    const { screen } = this;
    if (!screen.draft || !screen.awaits("move")) return false;
    if (control.matches("[data-board]")) return !screen.chooser.commits(event);
    return control.matches("[data-undo]") || Boolean(screen.offerOf(control)?.changes);
  }

  /** The screen drops its draft when the match moves on, and the turn must then begin again. */
  begin() {
    const { shown } = this.screen;
    this.early.drop();
    this.#go([{ ...shown, prompt: shown.status, next: shown.moves }]);
  }

  async take(steps) {
    const { screen } = this;
    const path = [...this.#path, ...steps];
    screen.settle();
    this.#go(path, false);
    screen.panel.announce(`${steps.map((step) => step.label).join(". ")}. ${steps.at(-1).prompt}`);
    const motions = steps.flatMap((step) => step.motions);
    await screen.animateOwn(motions, () => this.#isAt(path));
    this.#redraw(path);
  }

  undo() {
    this.early.drop();
    if (this.#path.length < 2) return;
    this.screen.settle();
    this.#go(this.#path.slice(0, -1));
    this.screen.panel.announce(this.screen.drawn.status);
  }

  /** Go back to the start, and put a button for a whole turn before the steps. */
  suggest(offer) {
    this.early.drop();
    this.#go([{ ...this.#path[0], suggested: [offer] }]);
  }

  #isAt = (path) => this.#path === path && Boolean(this.screen.draft);

  #go(path, movesPieces = true) {
    this.#path = path;
    this.#draw(movesPieces);
    this.#lookAhead(path);
  }

  /** Not once the turn has been confirmed, since drawing unlocks the controls. */
  #redraw(path, movesPieces = true) {
    if (this.#isAt(path) && this.screen.awaits("move")) this.#draw(movesPieces);
  }

  #draw(movesPieces) {
    const [start, ...steps] = this.#path;
    const { action, suggested = [], next, scores, prompt, spent } = this.#path.at(-1);
    const confirm = action ? [{ action, label: this.confirmLabel }] : [];
    const spots = start.spots.map((own, seat) =>
      steps.reduce((all, step) => withSpots(all, step.changes[seat]), own),
    );
    const lettering = steps.reduce((all, step) => withSpots(all, step.lettering), start.lettering);
    const moves = [...suggested, ...confirm, ...(next ?? (action ? [] : this.#lastButtons()))];
    this.screen.draft = { spots, lettering, moves, scores, status: prompt, hasSteps: steps.length > 0 };
    if (spent) this.screen.draft.die = { ...start.die, spent };
    this.screen.draw(movesPieces);
  }

  /** They stay under the finger until the next steps arrive, and mark nothing on the board. */
  #lastButtons() {
    const steps = this.#path.at(-2).next.filter((offer) => offer.changes);
    return steps.map(({ label, brief, remark, board_only }) => ({
      label,
      brief,
      remark,
      board_only,
      changes: [],
    }));
  }

  /** With two steps known, a tap seldom waits, and a piece can show where it lands with both. */
  async #lookAhead(path) {
    const here = path.at(-1);
    if (here.next?.every((offer) => offer.next || !offer.changes)) return;
    const indices = path.slice(1).map((step, depth) => path[depth].next.indexOf(step));
    let offers;
    this.#asked = path;
    while (!offers && this.#isAt(path)) offers = await this.fetchSteps(path[0].after, indices, !here.next);
    if (!offers) return;
    here.next ??= offers;
    here.next.forEach((offer, index) => (offer.next ??= offers[index].next));
    if (this.#asked === path) this.#asked = null;
    // The player may be a step further by now, and this answer lists what follows that too.
    this.#redraw(this.#path, false);
    if (this.screen.draft) this.early.release();
  }
}

export async function fetchSteps(table, after, taken, isAwaited) {
  // Merely looking at an opening position opens no match.
  if (taken.length) await table.openMatch();
  const { http, config, notice, signal } = table;
  const url = `${config.urls.steps}?${new URLSearchParams({ after, taken })}`;
  const answer = config.match && (await http.getJson(url).catch(() => null));
  if (answer?.moves) return answer.moves;
  if (isAwaited && !answer?.refused) notice.flash(config.text.offline);
  await sleep(RETRY_MS, signal);
}
