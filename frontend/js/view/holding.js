// Dice that a tap keeps. Roll then sends the move that keeps just those, and throws the rest.

import { trayOf } from "./die.js";

export class Holding {
  /** Whether each die of the tray is kept. */
  #held = [];
  /** The match and the moment that `#held` is about. */
  #at;

  constructor(screen) {
    this.screen = screen;
    this.root = screen.root;
  }

  get #buttons() {
    return [...this.root.querySelectorAll("[data-hold]")];
  }

  get #offers() {
    return this.screen.awaits("move") ? this.screen.drawn.moves.filter((offer) => offer.keeps) : [];
  }

  /** The move that keeps the dice that are held now, if the rules have one. */
  get offer() {
    const tray = trayOf(this.screen.shown.die);
    const faces = tray.filter((_, index) => this.#held[index]).map((die) => die.face);
    return this.#offers.find((offer) => `${offer.keeps}` === `${faces.sort()}`);
  }

  /** Dice that were kept for the last throw stay kept until they are tapped. */
  show() {
    const { shown, config, die } = this.screen;
    const [tray, at, canHold] = [
      trayOf(shown.die),
      `${config.match} ${shown.after}`,
      this.#offers.length > 0,
    ];
    if (at !== this.#at) this.#held = tray.map((each) => Boolean(each.isKept));
    this.#at = at;
    this.#buttons.forEach((button, index) => {
      const isHeld = canHold && Boolean(this.#held[index]);
      button.setAttribute("aria-pressed", isHeld);
      button.setAttribute("aria-disabled", !canHold);
      button.setAttribute("aria-label", tray[index]?.face ?? "?");
      if (canHold && !die.isTumbling) button.firstElementChild.toggleAttribute("data-kept", isHeld);
    });
  }

  toggle(button) {
    const index = this.#buttons.indexOf(button);
    if (!this.#offers.length) return;
    this.#held[index] = !this.#held[index];
    this.screen.playSound("walk");
    this.screen.draw(false);
  }

  /** Hold the dice that a hint advises. */
  hold(keeps) {
    const wanted = [...keeps];
    this.#held = trayOf(this.screen.shown.die).map(
      ({ face }) => wanted.includes(face) && wanted.splice(wanted.indexOf(face), 1).length > 0,
    );
    this.screen.draw(false);
  }
}
