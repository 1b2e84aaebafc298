import assert from "node:assert/strict";
import { test } from "node:test";

import { countdown, timeOf } from "#script/view/clock.js";

const clock = [
  { until: 30, text: "turn" },
  { until: 100, text: "reserve" },
];
const rated = { clock, turn: 1, reserves: [120, 70] };

test("time is written in minutes and seconds, and never below zero", () => {
  assert.deepEqual([125, 59.2, 0.1, -3].map(countdown), ["2:05", "1:00", "0:01", "0:00"]);
});

for (const [passed, left, text, isUrgent, reserve] of [
  [0, 30, "turn", false, 70],
  [20, 10, "turn", true, 70],
  [30, 70, "reserve", true, 70],
  [95, 5, "reserve", true, 5],
  [500, 0, "reserve", true, 0],
]) {
  test(`${passed} seconds after a state arrived, ${left} of its ${text} are left`, () => {
    const time = timeOf(rated, passed);
    assert.deepEqual([time.left, time.text, time.isUrgent], [left, text, isUrgent]);
    assert.deepEqual(time.reserves, [120, reserve]);
  });
}

test("with no clock there is only the reason", () => {
  assert.deepEqual(timeOf({ clock: [], no_clock: "Away.", reserves: [] }, 9), {
    text: "Away.",
    reserves: [],
  });
});
