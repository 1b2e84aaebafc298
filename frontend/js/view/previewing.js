// Makes the first tap on a move only show it, so that it takes a second to play it.

const nameOf = ({ action, label }) => `${action} ${label}`;

export class Previewing {
  #shown = null;

  /** `isOn()` reads the player's switch. */
  constructor(table, isOn) {
    this.table = table;
    this.isOn = isOn;
  }

  /** The offer that has had its first tap. A push brings the same offers as new objects. */
  get offer() {
    return this.table.screen.offers.find((each) => this.#isShown(each));
  }

  #isShown(offer) {
    const { config, screen } = this.table;
    return this.#shown === `${config.match} ${screen.shown.after} ${nameOf(offer)}`;
  }

  /** Whether a tap would only show `offer`. Confirming a turn of several steps is a second tap already. */
  holdsBack(offer) {
    const isConfirmation = !offer.changes && this.table.screen.draft;
    return this.isOn() && !offer.do && !isConfirmation && !this.#isShown(offer);
  }

  show(offer) {
    const { config, screen, root } = this.table;
    this.#shown = `${config.match} ${screen.shown.after} ${nameOf(offer)}`;
    const text = root.querySelector("[data-previews]").dataset.previews;
    Object.assign(root.querySelector("[data-advice]"), { textContent: text, hidden: false });
    // The board shows the move, and its label may have numbers that the board does not.
    screen.panel.announce(`${offer.label}. ${text}`);
  }

  clear() {
    if (this.offer) this.table.screen.panel.hideAdvice();
    this.#shown = null;
  }
}
