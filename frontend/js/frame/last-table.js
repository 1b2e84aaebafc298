// Which table a frame shows when it is loaded again: the result or the watched table that its tab
// last showed, or else the visitor's own room.

import { OwnRoom } from "../own-room.js";
import { recall } from "../storage.js";

/** A table to show again. One that was the visitor's `own` is not shown to whoever comes after them. */
export const asShown = ({ code, seats }) => (seats.length ? { own: code } : { named: code });

export class LastTable {
  #frame;
  #page;
  #room;
  #key;
  /** What was last stored for the tab, as JSON. */
  #kept = null;

  constructor(frame, page) {
    this.#frame = frame;
    this.#page = page;
    this.#room = new OwnRoom(frame.key);
    this.#key = `shown:${frame.key}`;
  }

  /** `earlierMatch` is the code of one whose listing had this slug before. */
  wanted = (earlierMatch) => ({ own: this.#room.code ?? earlierMatch, ...this.#recallForTab() });

  /** An observer of the table. */
  note = (table) => {
    // A frame that is for one table leaves alone what the listing's other frames remember.
    if (this.#frame.code) return;
    this.#room.note(table);
    const { config, latest } = table;
    // The page may give its user's token a moment after the frame has loaded.
    if (!config.code && this.#kept === null) return;
    const isWatching = config.seats.length === 0 && !this.#room.hasLeft;
    this.#keepForTab(latest.stage === "over" || isWatching ? asShown(config) : null);
  };

  #keepForTab(value) {
    const [key, text] = [this.#key, JSON.stringify(value)];
    if (text === this.#kept) return;
    this.#kept = text;
    if (this.#page.isListening) return this.#page.tell("keep", { key, value, isForTab: true });
    inOwnTab((tab) =>
      value ? tab.setItem(`board-arcade:${key}`, text) : tab.removeItem(`board-arcade:${key}`),
    );
  }

  #recallForTab() {
    const key = this.#key;
    if (this.#kept !== null) return JSON.parse(this.#kept);
    if (this.#page.isListening) return recall(key);
    return inOwnTab((tab) => JSON.parse(tab.getItem(`board-arcade:${key}`)));
  }
}

function inOwnTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    // The browser blocks a frame's own storage.
    return null;
  }
}
