// Taps that come before the steps that they mean have arrived. They wait, and then count in order.

export class EarlyTaps {
  /** Each is a button's `{ label }`, or a `{ point }` in the board's own units. */
  #waiting = [];

  constructor(screen, turn) {
    this.screen = screen;
    this.turn = turn;
  }

  /** Returns whether this press of a button has to wait. */
  holdsButton(offer) {
    return Boolean(offer?.changes) && this.#hold({ label: offer.label });
  }

  /** Returns whether this tap on the board has to wait. The page may scroll meanwhile. */
  holdsTap({ clientX, clientY }) {
    const toBoard = this.#layer.getScreenCTM().inverse();
    return this.#hold({ point: new DOMPoint(clientX, clientY).matrixTransform(toBoard) });
  }

  /** Call this when more steps are known. */
  release() {
    while (this.#waiting.length && !this.#isEarly(this.#waiting[0])) this.#make(this.#waiting.shift());
    this.#showBusy();
  }

  drop() {
    this.#waiting = [];
    this.#showBusy();
  }

  get #layer() {
    return this.screen.root.querySelector("[data-targets]");
  }

  #hold(tap) {
    const { screen } = this;
    if (!screen.draft || !screen.awaits("move")) return false;
    if (!this.#waiting.length && !this.#isEarly(tap)) return false;
    this.#waiting.push(tap);
    this.#showBusy();
    return true;
  }

  #isEarly({ point }) {
    if (!this.turn.knowsNext) return true;
    // A chosen piece may also go two steps at once, to a landing that is not marked yet.
    const mayGoFar = point && this.turn.isLookingAhead && this.screen.chooser.targets.selected;
    return Boolean(mayGoFar) && !this.#choiceAt(point)?.steps;
  }

  /** It takes only steps, which can be undone. Nobody sends a move that they have not been shown. */
  #make({ label, point }) {
    const { chooser, offers } = this.screen;
    if (point) {
      const choice = this.#choiceAt(point);
      if (!choice?.steps || choice.steps[0].changes) chooser.tap(choice);
    } else {
      const step = offers.find((offer) => offer.changes && offer.label === label);
      if (step) chooser.press(step);
    }
  }

  #choiceAt(point) {
    const { targets } = this.screen.chooser;
    const area = [...this.#layer.querySelectorAll(".ba-area")].filter((each) => covers(each, point)).pop();
    const { x, y } = point.matrixTransform(this.#layer.getScreenCTM());
    return area ? targets.choiceOf(area) : targets.choiceAt({ clientX: x, clientY: y });
  }

  #showBusy() {
    this.screen.root.querySelector("[data-moves]")?.setAttribute("aria-busy", this.#waiting.length > 0);
  }
}

function covers(area, point) {
  const { x, y, width, height } = area.getBBox();
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}
