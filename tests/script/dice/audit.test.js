import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { audit, commitmentOf, faceOf, shuffled } from "#script/dice/audit.js";

// The test values of docs/game-authors/records.md.
const SECRET = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
const SEEDS = ["00".repeat(16), "", "ff".repeat(16), ""];
const COMMITMENT = "84fc8c345dc64ab90ca3ed14b3545679e8e34561491168ae48851f3aa54c9e01";
const FACES = [
  [4, 3, 3, 4, 2, 6, 6, 2, 4, 6],
  [1, 6, 1, 4, 5, 3, 6, 5, 6, 2],
];

let config, proof, notes;
const check = () => audit(config, proof, notes);

beforeEach(() => {
  // Seats 0 and 1 take turns, and this browser saw the first roll and the last.
  const rolls = Array.from({ length: 20 }, (_, n) => [n + 1, n % 2, FACES[n % 2][Math.floor(n / 2)]]);
  config = { match: "m1", commitment: COMMITMENT };
  proof = { secret: SECRET, seeds: [...SEEDS], rolls };
  notes = { commitment: COMMITMENT, seed: SEEDS[0], rolls: { 1: [0, 4], 20: [1, 2] } };
});

test("the published values come out", () => {
  const face = (seat, number) => faceOf(SECRET, "m1", SEEDS, seat, number);
  const firstTen = (seat) => Array.from({ length: 10 }, (_, number) => face(seat, number));
  assert.equal(commitmentOf(SECRET, "m1"), COMMITMENT);
  assert.deepEqual([firstTen(0), firstTen(1)], FACES);
  assert.equal(face(0, 137), 4);
});

test("a browser whose seed was used finds an honest match verified, and counts the faces", () => {
  const none = [0, 0, 0, 0, 0, 0];
  const faces = [[0, 2, 2, 3, 0, 3], [2, 1, 1, 1, 2, 3], none, none];
  assert.deepEqual(check(), { verdict: "verified", faces });
});

for (const [who, change] of [
  ["with no notes", () => (notes = undefined)],
  ["that sent no seed", () => (notes.seed = null)],
  ["whose seed is as empty as a bot's", () => (notes.seed = "")],
  ["whose seed came too late", () => (notes.seed = "ab".repeat(16))],
]) {
  test(`a browser ${who} finds it only consistent`, () => {
    change();
    assert.equal(check().verdict, "consistent");
  });
}

test("a changed secret fails, even with no notes", () => {
  proof.secret = "00".repeat(32);
  notes = undefined;
  assert.deepEqual(check(), { verdict: "wrong_secret" });
});

test("the commitment that was saved counts, not the one that the server shows now", () => {
  proof.secret = "00".repeat(32);
  config.commitment = commitmentOf(proof.secret, "m1");
  assert.deepEqual(check(), { verdict: "wrong_secret" });
});

test("a changed roll fails and is named", () => {
  proof.rolls[6][2] = 5;
  assert.deepEqual(check(), { verdict: "wrong_roll", step: 7 });
});

test("a changed seed fails", () => {
  proof.seeds[0] = "ab".repeat(16);
  assert.equal(check().verdict, "wrong_roll");
});

test("a proof that leaves out a roll which the browser saw fails", () => {
  proof.rolls.pop();
  assert.deepEqual(check(), { verdict: "changed_roll", step: "20" });
});

test("a roll that was shown with another face fails", () => {
  notes.rolls[1] = [0, 6];
  assert.deepEqual(check(), { verdict: "changed_roll", step: "1" });
});

test("a deal has to follow from the secret, and to hold the hand that this browser saw", () => {
  assert.equal(shuffled(SECRET, "m1", SEEDS, 0, [..."abcdef"]).join(""), "dfbeac");
  proof.deals = [[21, [..."dfbeac"]]];
  notes.deals = { 21: [2, ["b", "e"]] };
  assert.equal(check().verdict, "verified");
  notes.deals = { 21: [2, ["b", "a"]] };
  assert.deepEqual(check(), { verdict: "changed_deal", step: "21" });
  proof.deals = [];
  assert.equal(check().verdict, "changed_deal");
  proof.deals = [[21, [..."dfbaec"]]];
  assert.deepEqual(check(), { verdict: "wrong_deal", step: 21 });
});
