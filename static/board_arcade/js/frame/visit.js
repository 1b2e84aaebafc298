// Who the frame plays as. Browsers send it no cookies, so every request carries a token instead.

import { headers, post } from "../net/http.js";
import { keep, recall } from "../storage.js";

export class Visit {
  #voucher = null;

  constructor(url) {
    this.url = url;
  }

  /** Sign in with the site's JWT, or as a guest without one. Returns whether anything changed. */
  async enter(voucher = "", { anew }) {
    if (!this.url || (voucher === this.#voucher && !anew)) return false;
    const key = `guest:${this.url}`;
    const { token, guest, problem } = await post(this.url, { voucher, guest: recall(key) ?? "" });
    this.#voucher = voucher;
    headers["X-Arcade-Token"] = token;
    keep(key, guest);
    document.querySelector("[data-problem]").textContent = problem ?? "";
    return true;
  }
}
