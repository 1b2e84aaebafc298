import assert from "node:assert/strict";
import { test } from "node:test";

import { Round } from "#script/standalone/round.js";
import { gameData } from "../support/game-data.js";

function played(faces, data = gameData()) {
  const round = new Round(data);
  for (const face of faces) round.roll(face);
  return round;
}

test("everyone starts off the board, and the first seat rolls", () => {
  const { turn, awaits, after, die, spots, log } = played([]).describe();
  assert.deepEqual([turn, awaits, after, die, spots, log], [0, "roll", 0, null, [{}, {}, {}], []]);
});

test("a roll moves the seat on turn and passes the turn on", () => {
  assert.deepEqual(played([2, 5]).describe(), {
    stage: "playing",
    turn: 0,
    awaits: "roll",
    after: 2,
    die: { seat: 1, face: 5, name: "A" },
    rolled: true,
    motions: [{ kind: "walk", seat: 1, piece: 0, path: [[5, 0]] }],
    log: [
      { number: 1, seat: 0, text: "You rolled 2." },
      { number: 2, seat: 1, text: "A rolled 5." },
    ],
    spots: [{ 0: [2, 0, "Y"] }, { 0: [5, 0, "A"] }, {}],
    caption: "",
    lettering: {},
    scores: ["2", "5"],
    bonds: [[], []],
    positions: ["Square 2", "Square 5"],
  });
});

test("pieces on one square stand side by side", () => {
  assert.deepEqual(played([3, 3]).describe().spots, [{ 0: [3, -1, "Y"] }, { 0: [3, 1, "A"] }, {}]);
});

test("the log keeps only its latest lines", () => {
  const { log } = played([1, 1, 1, 1, 1]).describe();
  const numbers = log.map((line) => line.number);
  assert.deepEqual(numbers, [3, 4, 5]);
});

test("a name is written as it is, even if it looks like a pattern", () => {
  const { log } = played([1], gameData({ names: ["$&", "A"] })).describe();
  assert.equal(log[0].text, "$& rolled 1.");
});

test("a winning roll ends the round, and rolls and sixes have been counted", () => {
  const round = played([1, 6, 1, 1]);
  assert.deepEqual([round.winner, round.describe().status], [1, "A wins!"]);
  assert.deepEqual(round.tallies, [
    { rolls: 2, sixes: 0 },
    { rolls: 2, sixes: 1 },
  ]);
});

test("playing leaves the data as it was, for the next round", () => {
  const data = gameData();
  played([6, 6, 6], data);
  assert.deepEqual(data, gameData());
});
