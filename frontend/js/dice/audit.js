// The dice scheme of docs/game-authors/records.md, worked out again from the revealed secret.

import { hmac, sha256 } from "./sha256.js";
import { toHex } from "./notes.js";

const SCHEME = "arcade-dice-v1";
const UNBIASED_BELOW = 252;

const utf8 = (text) => new TextEncoder().encode(text);

export const commitmentOf = (secret, match) => toHex(sha256(utf8(`${SCHEME}|commit|${match}|${secret}`)));

const keyOf = (secret) => Uint8Array.from(secret.match(/../g), (pair) => parseInt(pair, 16));

export function shuffled(secret, match, seeds, number, cards) {
  const lot = (index) =>
    hmac(keyOf(secret), utf8([SCHEME, "deal", match, seeds.join(), number, index].join("|")));
  const lots = [...cards].sort().map((card, index) => `${toHex(lot(index))} ${card}`);
  return lots.sort().map((each) => each.split(" ")[1]);
}

export function faceOf(secret, match, seeds, seat, number) {
  const key = keyOf(secret);
  for (let block = 0; ; block++) {
    const message = utf8([SCHEME, "roll", match, seeds.join(), seat, number, block].join("|"));
    const byte = hmac(key, message).find((each) => each < UNBIASED_BELOW);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}

/** Checks the proof against itself, and against the `notes` that this browser kept, if any. */
export function audit({ match, commitment }, { secret, seeds, rolls, deals = [] }, notes) {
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
  for (const [number, [step, cards]] of deals.entries()) {
    if (`${shuffled(secret, match, seeds, number, cards)}` !== `${cards}`)
      return { verdict: "wrong_deal", step };
  }
  for (const [step, [start, hand]] of Object.entries(notes?.deals ?? {})) {
    const cards = deals.find(([each]) => `${each}` === step)?.[1] ?? [];
    if (`${cards.slice(start, start + hand.length)}` !== `${hand}`) return { verdict: "changed_deal", step };
  }
  return { verdict: notes?.seed && seeds.includes(notes.seed) ? "verified" : "consistent", faces };
}
