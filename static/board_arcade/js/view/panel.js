// The words and buttons around the board.

import { sleep } from "../lifecycle.js";

const REACTION_MS = 3000;
const ANNOUNCEMENTS_KEPT = 6;
// As in controls.html. A longer status is set smaller, so that its row keeps its height.
const LONG_STATUS = 44;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...properties });
}

export class Panel {
  #names;

  constructor(root, signal) {
    this.root = root;
    this.signal = signal;
  }

  #find = (selector) => this.root.querySelector(selector);

  showStatus(text) {
    const status = this.#find("[data-status]");
    status.textContent = text;
    status.toggleAttribute("data-long", text.length > LONG_STATUS);
  }

  showSeats({ turn, scores, positions }) {
    this.root.querySelectorAll(".ba-seat").forEach((chip, seat) => {
      if (seat === turn) chip.setAttribute("aria-current", "true");
      else chip.removeAttribute("aria-current");
      chip.querySelector("[data-score]").textContent = scores[seat];
      chip.querySelector("[data-position]").textContent = positions[seat];
    });
  }

  showLog(lines, colours) {
    const items = lines.map(({ seat, text }) => {
      const item = element("li", text);
      item.dataset.colour = colours[seat];
      return item;
    });
    this.#find("[data-log]").replaceChildren(...items.reverse());
  }

  /** The Roll button is never removed or `disabled`, because either would drop the keyboard's focus. */
  showControls(canRoll, moves) {
    const roll = this.#find("[data-roll]");
    if (!roll) return;
    roll.setAttribute("aria-disabled", String(!canRoll));

    const form = this.#find("[data-moves]");
    const old = [...form.querySelectorAll("button")];
    if (old.map((button) => button.textContent).join() === moves.map((move) => move.label).join()) return;
    const hadFocus = [roll, this.#find("[data-hint] button"), ...old].includes(document.activeElement);
    const buttons = moves.map((move) =>
      element("button", move.label, { className: "ba-move", name: "from", value: move.from }),
    );
    this.#find("[data-advice]").hidden = true;
    this.#find("[data-offers]").dataset.offers = moves.length;
    form.append(...buttons);
    for (const button of old) button.remove();
    if (hadFocus) (buttons[0] ?? roll).focus({ preventScroll: true });
  }

  /** Show a hint, until the move buttons change. */
  showAdvice({ from, text }) {
    Object.assign(this.#find("[data-advice]"), { textContent: text, hidden: false });
    const button = this.#find(`.ba-move[value="${from}"]`);
    button.dataset.advised = "";
    button.focus({ preventScroll: true });
    this.announce(text);
  }

  showReactions(reactions = []) {
    for (const { seat, emoji, text } of reactions) {
      const shown = element("span", emoji);
      this.root.querySelectorAll("[data-bubble]")[seat]?.replaceChildren(shown);
      sleep(REACTION_MS, this.signal).then(() => shown.remove());
      this.announce(text);
    }
  }

  /** What was said under other names goes, since an admin may have erased one. */
  noteNames(names) {
    if (this.#names !== String(names)) this.#find("[data-announcer]").replaceChildren();
    this.#names = String(names);
  }

  announce(text) {
    if (!text.trim()) return;
    const region = this.#find("[data-announcer]");
    region.append(element("p", text.trim()));
    if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild.remove();
  }
}
