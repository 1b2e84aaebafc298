// "Your games" and "Open rooms", below the table of a tag or a frame. `open(code)` shows a row's table in place.

import { OwnLists, watchPlays } from "./own-lists.js";

function listsIn(details, http, open) {
  const lists = new OwnLists(details, http, details.dataset.url, ({ code }) => {
    open(code);
    return true;
  });
  // A library's snapshot of the page may hold the lists of someone who has since signed out.
  lists.clear();
  details.open = false;
  return lists;
}

function beforeUnfolding(details, { signal }, act) {
  details.querySelector("summary").addEventListener("click", () => !details.open && act(), { signal });
}

export function offerOpenRooms(details, http, open) {
  if (!details) return;
  const lists = listsIn(details, http, open);
  beforeUnfolding(details, http, () => lists.refresh());
}

export class OwnGames {
  #details;
  #lists;
  #table = null;
  #listed = "";

  constructor(details, http, open) {
    this.#details = details;
    this.#lists = listsIn(details, http, open);
    beforeUnfolding(details, http, () => this.#table && this.#refresh());
  }

  /** Keeps the list up to date with `table` while it is unfolded. */
  follow(table) {
    this.#table = table;
    table.observers.push(watchPlays((code) => this.#lists.notePlay(code)));
    table.observers.push(() => this.#details.open && this.#shown() !== this.#listed && this.#refresh());
  }

  /** Unfolds the list if it is the way back to a table that is not on show. */
  async offerWayBack() {
    await this.#refresh(this.#details.dataset.url);
    const rows = [...this.#details.querySelectorAll("[data-code]")];
    if (rows.some((row) => row.dataset.code !== this.#table.config.code)) this.#details.open = true;
  }

  #shown = () => `${this.#table.config.code} ${this.#table.latest.stage}`;

  #refresh(url) {
    this.#listed = this.#shown();
    return this.#lists.refresh(url);
  }
}
