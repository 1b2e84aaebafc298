// "Your games", below the table of a tag or a frame. A row opens in place.

import { OwnLists } from "./own-lists.js";

export class OwnGames {
  #details;
  #lists;
  #table = null;
  #listed = "";

  /** `open(code)` shows the table of a row. */
  constructor(details, http, open) {
    this.#details = details;
    this.#lists = new OwnLists(details, http, details.dataset.ownGames, ({ code }) => {
      open(code);
      return true;
    });
    // A library's snapshot of the page may hold the lists of someone who has since signed out.
    this.#lists.clear();
    const beforeUnfolding = () => !details.open && this.#table && this.#refresh();
    details.querySelector("summary").addEventListener("click", beforeUnfolding, { signal: http.signal });
  }

  /** Unfolds the list if it is the way back to a table that `table` does not show. */
  async offerBeside(table) {
    if (!this.#table) table.observers.push(this.#keepUp);
    this.#table = table;
    await this.#refresh(this.#details.dataset.ownGames);
    const rows = [...this.#details.querySelectorAll("[data-code]")];
    if (rows.some((row) => row.dataset.code !== table.config.code)) this.#details.open = true;
  }

  #shown = () => `${this.#table.config.code} ${this.#table.latest.stage}`;

  #keepUp = () => this.#details.open && this.#shown() !== this.#listed && this.#refresh();

  #refresh(url) {
    this.#listed = this.#shown();
    return this.#lists.refresh(url);
  }
}
