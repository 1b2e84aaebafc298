// Which table a frame shows when it is loaded again: a room until it ends, and a result for as long as
// its tab is open. The server itself finds an unfinished game against bots.

import { forget, keep, recall } from "../storage.js";

export class LastTable {
  #frame;
  #page;
  #roomKey;
  #resultKey;
  #result;

  constructor(frame, page) {
    this.#frame = frame;
    this.#page = page;
    this.#roomKey = `room:${frame.key}`;
    this.#resultKey = `result:${frame.key}`;
  }

  /** `earlierMatch` is the code of one whose listing had this slug before. */
  code = (earlierMatch) => recall(this.#roomKey) ?? earlierMatch ?? this.#recallResult();

  /** An observer of the table. */
  note = ({ config, latest, page }) => {
    // A frame that is for one table leaves alone what the listing's other frames remember. A table
    // has no `page` while it is being set up, with the opening position that every frame starts from.
    if (this.#frame.code || !page) return;
    const isOver = latest.stage === "over";
    this.#keepRoom(config.solo || isOver ? undefined : config.code);
    this.#keepResult(isOver ? config.code : null);
  };

  #keepRoom(code) {
    if (code === recall(this.#roomKey)) return;
    if (code) keep(this.#roomKey, code);
    else forget(this.#roomKey);
  }

  #keepResult(code) {
    if (code === this.#result) return;
    this.#result = code;
    const key = this.#resultKey;
    if (this.#page.isListening) return this.#page.tell("keep", { key, value: code, isForTab: true });
    inOwnTab((tab) =>
      code ? tab.setItem(`board-arcade:${key}`, code) : tab.removeItem(`board-arcade:${key}`),
    );
  }

  #recallResult() {
    const key = this.#resultKey;
    return this.#page.isListening ? recall(key) : inOwnTab((tab) => tab.getItem(`board-arcade:${key}`));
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
