// The dice scheme of docs/game-authors/records.md, worked out again from the revealed secret.

import { hmac, sha256 } from "./sha256.js";
import { toHex } from "./notes.js";

const SCHEME = "arcade-dice-v1";
const UNBIASED_BELOW = 252;

const utf8 = (text) => new TextEncoder().encode(text);

export const commitmentOf = (secret, match) => toHex(sha256(utf8(`${SCHEME}|commit|${match}|${secret}`)));

export function faceOf(secret, match, seeds, seat, number) {
  const key = Uint8Array.from(secret.match(/../g), (pair) => parseInt(pair, 16));
  for (let block = 0; ; block++) {
    const message = utf8([SCHEME, "roll", match, seeds.join(), seat, number, block].join("|"));
    const byte = hmac(key, message).find((each) => each < UNBIASED_BELOW);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}

/** Checks the proof against itself, and against the `notes` that this browser kept, if any. */
export function audit({ match, commitment }, { secret, seeds, rolls }, notes) {
  if (commitmentOf(secret, match) !== (notes?.commitment ?? commitment)) return { verdict: "wrong_secret" };

  const faces = seeds.map(() => [0, 0, 0, 0, 0, 0]);
  const counts = seeds.map(() => 0);
  const claimed = {};
  for (const [step, seat, face] of rolls) {
    if (faceOf(secret, match, seeds, seat, counts[seat]++) !== face) return { verdict: "wrong_roll", step };
    faces[seat][face - 1]++;
    (claimed[step] ??= []).push(seat, face);
  }
  for (const [step, roll] of Object.entries(notes?.rolls ?? {})) {
    if (`${claimed[step]}` !== `${roll}`) return { verdict: "changed_roll", step };
  }
  return { verdict: notes?.seed && seeds.includes(notes.seed) ? "verified" : "consistent", faces };
}
