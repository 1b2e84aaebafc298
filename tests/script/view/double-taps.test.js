import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import "../support/page.js";
import { ignoreDoubleTaps } from "#script/view/double-taps.js";

const CONTROLS = {
  roll: "[data-roll]",
  move: ".ba-move",
  board: "[data-board]",
  card: "#card",
  link: "a",
};
let screen;

beforeEach(() => {
  document.body.innerHTML = `<a></a><div id="table"><svg data-board></svg><button data-roll></button>
    <button class="ba-move"></button><button id="card"></button></div>`;
  screen = {
    canPlay: true,
    config: { seats: [0, 1] },
    shown: { after: 0, log: [] },
    awaits: () => screen.canPlay,
    chooser: { commits: () => screen.canPlay },
  };
  ignoreDoubleTaps({ root: document.querySelector("#table"), screen, signal: new AbortController().signal });
});

function send(name, type, properties) {
  const event = new Event(type, { bubbles: true, cancelable: true });
  for (const [key, value] of Object.entries(properties)) Object.defineProperty(event, key, { value });
  return document.querySelector(CONTROLS[name]).dispatchEvent(event);
}

/** Returns whether the tap counted. */
const tap = (name, timeStamp, more) =>
  send(name, "click", { isTrusted: true, detail: 1, clientX: 0, clientY: 0, timeStamp, ...more });

for (const [first, second] of [
  ["roll", "move"],
  ["roll", "roll"],
  ["move", "roll"],
  ["move", "move"],
  ["board", "board"],
  ["board", "card"],
  ["card", "board"],
  ["link", "card"],
]) {
  test(`${first} then ${second} counts only after half a second`, () => {
    assert.equal(tap(first, 0), true);
    // Move buttons are made anew for each choice.
    const move = document.querySelector(CONTROLS.move);
    move.replaceWith(move.cloneNode());
    // A move needs half a second without any tap.
    const [early, due] = second === "move" ? [998, 1498] : [499, 500];
    const counted = [200, 499, early, due].map((time) => tap(second, time));
    assert.deepEqual(counted, [false, false, false, true]);
  });
}

test("steps count however fast they come, but not after a roll, and nothing else does after them", () => {
  let isStep = false;
  screen.turn = { isStep: () => isStep };
  const tapNew = (time) => {
    const move = document.querySelector(CONTROLS.move);
    move.replaceWith(move.cloneNode());
    return tap("move", time);
  };
  tap("roll", 0);
  isStep = true;
  assert.deepEqual([200, 700, 900, 1100].map(tapNew), [false, true, true, true]);
  isStep = false;
  assert.deepEqual([1300, 1700, 2200].map(tapNew), [false, false, true]);
});

test("a quick tap elsewhere counts, and so does a key after a tap", () => {
  tap("roll", 0);
  assert.deepEqual([tap("move", 100, { clientX: 41 }), tap("roll", 200, { detail: 0 })], [true, true]);
});

test("a second Enter counts once Tab has moved the focus", () => {
  tap("roll", 0, { detail: 0 });
  assert.equal(tap("move", 100, { detail: 0, clientX: 99 }), false);
  send("move", "keydown", { key: "Tab" });
  assert.equal(tap("move", 200, { detail: 0 }), true);
});

test("Enter that is held down plays no move", () => {
  const press = (repeat) => send("move", "keydown", { key: "Enter", repeat });
  assert.deepEqual([press(false), press(true)], [true, false]);
});

test("an early tap on Roll does not hold up the next", () => {
  screen.canPlay = false;
  tap("roll", 0);
  screen.canPlay = true;
  assert.equal(tap("roll", 100), true);
});

test("Roll counts at once when others have had their turns", () => {
  tap("roll", 0);
  screen.shown.log = [{ number: 2, seat: 3 }];
  assert.equal(tap("roll", 100), true);
});

test("a script's click, and a tap outside the table, always count", () => {
  tap("roll", 0);
  assert.deepEqual([tap("move", 100, { isTrusted: false }), tap("link", 200)], [true, true]);
});
