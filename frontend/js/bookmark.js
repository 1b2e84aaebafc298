// Keeps a tag's table in the page's address, and in storage for a visit without that address.

import { inviteInAddress, showInAddress } from "./address.js";
import { OwnRoom } from "./own-room.js";
import { keepForTab, recallForTab } from "./storage.js";

/** Long enough to sign up by the host's own links, which lead back without the table's code. */
const PENDING_MS = 30 * 60 * 1000;

export class Bookmark {
  /** Whether the table was asked for by its code. The listing's own game needs none to be found again. */
  isNamed = false;
  #key;
  #slug;
  #room;
  /** The code that was last noted, "" if the table needed none, and null before the first. */
  #code = null;
  #noted = "";

  constructor({ dataset }) {
    this.#key = `tag:${dataset.source}`;
    this.#slug = dataset.slug;
    this.#room = new OwnRoom(dataset.source);
  }

  get ownRoom() {
    return this.#room.code;
  }

  /** Whether this is the tag's room, or the last table that it showed. */
  knows = (code) => code === this.ownRoom || code === recallForTab(this.#key)?.code;

  /** A lobby that this tab has just shown, unjoined, or a result whose rematch the visitor awaits. */
  get pending() {
    const { code, pendingUntil } = recallForTab(this.#key) ?? {};
    return Date.now() < pendingUntil ? { code } : null;
  }

  /** An observer of the table. */
  note = (table) => {
    const { root, config } = table;
    this.#room.note(table);
    const needsCode = config.match && !config.ends_with_page && (!config.solo || this.isNamed);
    const code = needsCode && !this.#room.hasLeft ? config.code : "";
    // A seat's code stays in the address until it has been used.
    const offersSeat = Boolean(root.querySelector("[value=take_seat]"));
    const isPending = this.#isPending(table);
    const noted = [code, isPending, offersSeat, this.isNamed].join();
    if (noted === this.#noted) return;

    const pendingUntil = isPending ? Date.now() + PENDING_MS : 0;
    if (code || this.#code) keepForTab(this.#key, { code: code || this.#code, pendingUntil });
    if (!offersSeat && this.#mayChangeAddress(code)) showInAddress(this.#slug, code);
    [this.#code, this.#noted] = [code, noted];
    if (!code) this.isNamed = false;
  };

  #isPending({ config, latest }) {
    if (config.solo || this.#room.hasLeft) return false;
    if (latest.stage === "lobby") return config.seats.length === 0;
    return Boolean(config.goes_along && !config.urls.sequel);
  }

  /** Another tag's invite gives way to a table that is opened here, but not to one that only comes back. */
  #mayChangeAddress(code) {
    const invite = inviteInAddress();
    if (this.isNamed || invite?.code === this.#code) return true;
    return Boolean(code) && (!invite || this.#code !== null);
  }
}
