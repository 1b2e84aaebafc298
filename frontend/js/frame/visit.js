// Who the frame plays as. Browsers send it no cookies, so every request carries a token instead.

import { Http, Rejected, headers } from "../net/http.js";
import { keep, recall } from "../storage.js";

export class Visit {
  problem = "";
  /** The code of the visitor's match in a listing that had this slug before, if they played that last. */
  earlierMatch = null;
  #voucher = null;
  #frame;

  constructor(frame) {
    this.#frame = frame;
  }

  /** Sign in with `voucher`, the host site's JWT, or as a guest without one. */
  async enter(voucher = "", { anew }) {
    const { enter, key, earlier, slugs } = this.#frame;
    if (!enter || (voucher === this.#voucher && !anew)) return;
    // Two frames on one page enter at the same time, and must not overwrite each other's guest.
    const guestKey = (listing) => `guest:${enter}:${listing}`;
    const fields = Object.entries({ voucher, guest: recall(guestKey(key)) ?? "" });
    if (earlier.length) fields.push(...slugs.map((slug) => ["slug", slug]));
    for (const guest of earlier.map(guestKey).map(recall)) if (guest) fields.push(["earlier", guest]);

    const answer = await askToEnter(enter, fields);
    this.#voucher = voucher;
    keep(guestKey(key), answer.guest);
    this.problem = answer.problem ?? "";
    this.earlierMatch = earlier.includes(answer.listing) ? answer.table : null;
  }
}

/** Gets the token that every later request carries. */
export async function askToEnter(url, fields) {
  const answer = await new Http().post(url, fields);
  if (answer.refused) throw new Rejected(503, answer.refused);
  headers["X-Arcade-Token"] = answer.token;
  return answer;
}
