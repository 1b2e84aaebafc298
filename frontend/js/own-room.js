// The unfinished room in which this browser has a seat, to which a tag or a frame comes back.
// Looking at another table does not change it. The server itself finds a game against bots.

import { forget, keep, recall } from "./storage.js";

export class OwnRoom {
  /** Whether the visitor had a seat at the table on show, and has none now. */
  hasLeft = false;
  #key;
  #before = null;

  constructor(name) {
    this.#key = `room:${name}`;
  }

  get code() {
    return recall(this.#key);
  }

  note({ config: { code, solo, seats }, latest }) {
    const before = this.#before;
    const isSeated = seats.length > 0;
    this.#before = { code, isSeated };
    this.hasLeft = !isSeated && before?.code === code && (before?.isSeated || this.hasLeft);

    const hasChosenBots = solo && isSeated && before?.code === this.code;
    if (isSeated && !solo && latest.stage !== "over") {
      if (code !== this.code) keep(this.#key, code);
    } else if (this.code && (code === this.code || hasChosenBots)) {
      forget(this.#key);
    }
  }
}
