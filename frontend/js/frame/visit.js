// Who the frame plays as. Browsers send it no cookies, so every request carries a token instead.

import { Http, Rejected, headers } from "../net/http.js";
import { keep, recall } from "../storage.js";

export class Visit {
  problem = "";
  #voucher = null;

  constructor(url, listingKey) {
    this.url = url;
    // Two frames on one page enter at the same time, and must not overwrite each other's guest.
    this.key = `guest:${url}:${listingKey}`;
  }

  /** Sign in with `voucher`, the host site's JWT, or as a guest without one. */
  async enter(voucher = "", { anew }) {
    if (!this.url || (voucher === this.#voucher && !anew)) return;
    const fields = { voucher, guest: recall(this.key) ?? "" };
    const { token, guest, problem, refused } = await new Http().post(this.url, fields);
    if (refused) throw new Rejected(503, refused);
    this.#voucher = voucher;
    headers["X-Arcade-Token"] = token;
    keep(this.key, guest);
    this.problem = problem ?? "";
  }
}
