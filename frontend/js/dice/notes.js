// What this browser saw of a match's dice, kept to compare with the server's proof at the end.

import { forget, keep, recall } from "../storage.js";
import { diceOf } from "../view/die.js";

const MATCHES_KEPT = 40;

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export class DiceNotes {
  constructor({ match, commitment, ends_with_page: endsWithPage, update }) {
    this.key = `dice:${match}`;
    this.lasting = !endsWithPage;
    if (update.stage === "over") return;
    if (!this.saved) this.#save({ commitment, seed: null, rolls: {} });
    if (this.lasting) {
      // Each visit puts it first, so that a match by the day outlasts the quick ones in between.
      const keys = [...new Set([this.key, ...(recall("dice") ?? [])])];
      keys.splice(MATCHES_KEPT).forEach(forget);
      keep("dice", keys);
    }
  }

  /** Read each time, because another tab at the same table writes here too. */
  get saved() {
    return recall(this.key);
  }

  /** This browser's seed. It proves nothing unless the server's commitment was saved first. */
  seed() {
    const notes = this.saved;
    if (!notes) return "";
    notes.seed ??= toHex(crypto.getRandomValues(new Uint8Array(16)));
    this.#save(notes);
    return notes.seed;
  }

  noteRoll({ rolled, after, die }) {
    const notes = rolled && this.saved;
    if (!notes || notes.rolls[after]) return;
    notes.rolls[after] = diceOf(die).flatMap(({ seat, face }) => [seat, face]);
    this.#save(notes);
  }

  /** Notes this player's own part of each deal in a message. */
  noteDeals({ plays = [], after }) {
    plays.forEach(({ dealt }, index) => {
      const notes = dealt && this.saved;
      const step = after - plays.length + 1 + index;
      if (notes) this.#save({ ...notes, deals: { [step]: dealt, ...notes.deals } });
    });
  }

  #save(notes) {
    keep(this.key, notes, { lasting: this.lasting });
  }
}
