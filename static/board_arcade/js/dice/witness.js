// What this browser saw of a match's dice, kept so that it need not take the server's word later.

import { forget, keep, recall } from "../storage.js";

const MATCHES_KEPT = 40;

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Witness {
  constructor({ match, commitment, ends_with_page, update }) {
    this.key = `dice:${match}`;
    this.lasting = !ends_with_page;
    if (this.testimony || update.stage === "over") return;
    this.#save({ commitment, seed: null, rolls: {} });
    if (this.lasting) {
      const keys = [this.key, ...(recall("dice") ?? [])];
      keys.splice(MATCHES_KEPT).forEach(forget);
      keep("dice", keys);
    }
  }

  /** Read each time, because another tab at the same table writes here too. */
  get testimony() {
    return recall(this.key);
  }

  /** Drawn only after the commitment is stored. */
  seed() {
    const { testimony } = this;
    if (!testimony) return "";
    testimony.seed ??= toHex(crypto.getRandomValues(new Uint8Array(16)));
    this.#save(testimony);
    return testimony.seed;
  }

  see({ rolled, after, die }) {
    const testimony = rolled && this.testimony;
    if (!testimony || testimony.rolls[after]) return;
    testimony.rolls[after] = [die.seat, die.face];
    this.#save(testimony);
  }

  #save(testimony) {
    keep(this.key, testimony, { lasting: this.lasting });
  }
}
