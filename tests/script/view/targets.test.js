import assert from "node:assert/strict";
import { test } from "node:test";

import { landings } from "#script/view/targets.js";

const step = (origin, target, next = [], moved = [0]) => ({
  seat: 0,
  pieces: ["a"],
  origin: [origin],
  target: [target],
  motions: moved.map((seat) => ({ seat })),
  next,
});
const stops = (offers) => [...landings(offers)].map((way) => way.map(({ target }) => target).join(" "));

test("two ways to one place are one landing", () => {
  const offers = [step(16, 11, [step(11, 7)]), step(16, 12, [step(12, 7)])];
  assert.deepEqual(stops(offers), ["11", "12", "11 7"]);
});

test("the player chooses the way when one of them hits in passing", () => {
  const offers = [step(16, 11, [step(11, 7)]), step(16, 12, [step(12, 7)], [0, 1])];
  assert.deepEqual(stops(offers), ["11", "12"]);
});

test("the only way is offered even if it hits", () => {
  assert.deepEqual(stops([step(16, 12, [step(12, 7)], [0, 1])]), ["12", "12 7"]);
});
