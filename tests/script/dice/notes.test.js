import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { DiceNotes } from "#script/dice/notes.js";
import { forget } from "#script/storage.js";
import { fakeStorage } from "../support/storage.js";

const open = (changes) =>
  new DiceNotes({ match: "m1", commitment: "first", update: { stage: "lobby" }, ...changes });
const roll = (after, seat, face) => ({ rolled: true, after, die: { seat, face } });

let stored;

beforeEach(() => {
  stored = fakeStorage();
  ["dice", "dice:m1"].forEach(forget);
});

test("the first commitment is kept, whatever the server says later", () => {
  open();
  assert.equal(open({ commitment: "second" }).saved.commitment, "first");
});

test("a match has one random seed, which is stored for reloads and other tabs", () => {
  const seed = open().seed();
  assert.match(seed, /^[0-9a-f]{32}$/);
  assert.equal(JSON.parse(stored.get("board-arcade:dice:m1")).seed, seed);
  assert.equal(open().seed(), seed);
  assert.notEqual(open({ match: "m2" }).seed(), seed);
});

test("each roll is noted as it was first seen, in whichever tab", () => {
  const [one, other] = [open(), open()];
  one.noteRoll(roll(1, 0, 6));
  one.noteRoll({ ...roll(2, 0, 6), rolled: false });
  other.noteRoll(roll(3, 1, 2));
  other.noteRoll(roll(1, 0, 5));
  assert.deepEqual(one.saved.rolls, { 1: [0, 6], 3: [1, 2] });
});

test("nothing is noted of a match that was already over", () => {
  const notes = open({ update: { stage: "over" } });
  notes.noteRoll(roll(1, 0, 6));
  assert.deepEqual([notes.seed(), notes.saved, stored.size], ["", undefined, 0]);
});

test("a match that ends with its page is noted in memory only", () => {
  const notes = open({ ends_with_page: true });
  notes.noteRoll(roll(1, 0, 6));
  assert.deepEqual([notes.saved.rolls, stored.size], [{ 1: [0, 6] }, 0]);
});

test("only the latest 40 matches are kept", () => {
  const all = Array.from({ length: 41 }, (_, number) => open({ match: `many-${number}` }));
  const forgotten = all.filter((notes) => !notes.saved);
  assert.deepEqual(forgotten, [all[0]]);
});
