// Which table a frame shows when it is loaded again: the one that its tab last showed, or else the
// visitor's own room.

import { OwnRoom } from "../own-room.js";
import { keepForTab, recallForTab } from "../storage.js";

/** A table to show again. One that was the visitor's `own` is not shown to whoever comes after them. */
export const asShown = ({ code, seats }) => (seats.length ? { own: code } : { named: code });

export class LastTable {
  #frame;
  #room;
  #key;
  #hasShownMatch = false;

  constructor(frame) {
    this.#frame = frame;
    this.#room = new OwnRoom(frame.key);
    this.#key = `shown:${frame.key}`;
  }

  /** `earlierMatch` is the code of one whose listing had this slug before. */
  wanted = (earlierMatch) => ({ own: this.#room.code ?? earlierMatch, ...recallForTab(this.#key) });

  /** An observer of the table. */
  note = (table) => {
    // A frame that is for one table leaves alone what the listing's other frames remember.
    if (this.#frame.code) return;
    this.#room.note(table);
    const { config, latest } = table;
    // The page may give its user's token a moment after the frame has loaded.
    this.#hasShownMatch ||= Boolean(config.code);
    if (!this.#hasShownMatch) return;
    const isFoundByServer = config.solo && config.seats.length > 0 && latest.stage !== "over";
    keepForTab(this.#key, isFoundByServer || this.#room.hasLeft ? null : asShown(config));
  };
}
