// Keeps a tag's table in the page's address, for this tab, and in storage, for a visit without it.

import { inviteInAddress, showInAddress } from "./address.js";
import { keep, recall } from "./storage.js";

/** Long enough to sign up by the host's own links, which lead back without the table's code. */
const PENDING_MS = 30 * 60 * 1000;

export class Bookmark {
  /** Whether the table was asked for by its code. The listing's own game needs none to be found again. */
  isNamed = false;
  #key;
  #slug;
  /** The code that was last noted, "" if the table needed none, and null before the first. */
  #code = null;
  #noted = "";

  constructor({ dataset }) {
    this.#key = `tag:${dataset.source}`;
    this.#slug = dataset.slug;
  }

  get lastCode() {
    return recall(this.#key)?.code;
  }

  /** The code of the unfinished room in which this browser has a seat, if any. */
  get ownRoom() {
    return recall(this.#key)?.isSeated ? this.lastCode : undefined;
  }

  /** A lobby that the visitor has just seen and not joined, or a result whose rematch they await. */
  get pending() {
    return Date.now() < recall(this.#key)?.pendingUntil ? { code: this.lastCode } : null;
  }

  /** An observer of the table. */
  note = ({ root, config, latest: { stage } }) => {
    const needsCode = config.match && !config.ends_with_page && (!config.solo || this.isNamed);
    const code = needsCode ? config.code : "";
    const isSeated = !config.solo && config.seats.length > 0 && stage !== "over";
    // A seat's code stays in the address until it has been used.
    const offersSeat = Boolean(root.querySelector("[value=take_seat]"));
    const awaitsRematch = !config.solo && config.goes_along && !config.urls.sequel;
    const isPending = awaitsRematch || (!isSeated && stage === "lobby");
    const noted = [code, stage, isSeated, isPending, offersSeat, this.isNamed].join();
    if (noted === this.#noted) return;

    const pendingUntil = isPending ? Date.now() + PENDING_MS : 0;
    if (code || this.#code) keep(this.#key, { code: code || this.#code, isSeated, pendingUntil });
    if (!offersSeat && this.#mayChangeAddress(code)) showInAddress(this.#slug, code);
    [this.#code, this.#noted] = [code, noted];
    if (!code) this.isNamed = false;
  };

  /** Another tag's invite gives way to a table that is opened here, but not to one that only comes back. */
  #mayChangeAddress(code) {
    const invite = inviteInAddress();
    if (this.isNamed || invite?.code === this.#code) return true;
    return Boolean(code) && (!invite || this.#code !== null);
  }
}
