import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { animationOf, configWith, reducedMotion, showTable, stateWith } from "../support/page.js";
import { Screen } from "#script/view/screen.js";
import { settle } from "../support/time.js";

const rolled = (after, changes) => stateWith({ after, rolled: true, die: { seat: 0, face: 3 }, ...changes });

let root, screen, shown, sounds, animations;

beforeEach(() => {
  const config = configWith();
  [root, shown, sounds, animations] = [showTable(config), [], [], []];
  const onShown = () => shown.push(screen.shown.after);
  screen = new Screen(root, new AbortController().signal, onShown, (name) => sounds.push(name));
  // The die tumbles until the test, or the screen, finishes that animation.
  screen.die.tumble = () => new Promise((finish) => animations.push({ ...animationOf(), finish }));
  root.getAnimations = () => animations.splice(0);
  screen.configure(config, config.update);
});

async function finishAnimation() {
  animations.shift().finish();
  await settle();
}

async function enqueue(...updates) {
  for (const update of updates) screen.enqueue(update);
  await settle();
}

const announced = () => [...root.querySelector("[data-announcer]").children].map((line) => line.textContent);

test("states are shown in order, each after its own animation", async () => {
  await enqueue(rolled(1), rolled(2));
  assert.deepEqual([shown, root.dataset.after, animations.length], [[], "0", 1]);
  await finishAnimation();
  assert.deepEqual([shown, root.dataset.after], [[1], "1"]);
  await finishAnimation();
  assert.deepEqual(shown, [1, 2]);
});

test("the controls stay locked until the animation ends", async () => {
  await enqueue(rolled(1));
  screen.unlock();
  assert.equal(screen.awaits("roll"), false);
  await finishAnimation();
  assert.equal(screen.awaits("roll"), true);
});

test("only the action that is due is awaited, and only from the seat on turn", async () => {
  assert.deepEqual([screen.awaits("roll"), screen.awaits("move")], [true, false]);
  await enqueue(stateWith({ turn: 1 }));
  assert.equal(screen.awaits("roll"), false);
});

test("with more than three states waiting, animations are skipped to catch up", async () => {
  await enqueue(...[1, 2, 3, 4].map((after) => rolled(after)));
  assert.deepEqual(shown, []);
  await enqueue(rolled(5), rolled(6));
  assert.deepEqual([shown, animations.length], [[1, 2], 1]);
});

test("a play is read out with the status, but after a gap only the status is", async () => {
  await enqueue(rolled(1, { turn: 1, status: "It is Bo's turn." }));
  await finishAnimation();
  await enqueue(rolled(9, { status: "Your turn." }));
  assert.deepEqual(announced(), ["Play 1. It is Bo's turn.", "Your turn."]);
  assert.deepEqual(shown, [1, 9]);
});

test("a jump to another match drops the state in motion and those that wait", async () => {
  await enqueue(rolled(1), rolled(2));
  screen.configure(configWith({ match: "m2" }), stateWith({ after: 7 }));
  await settle();
  assert.deepEqual([shown, root.dataset.after, screen.awaits("roll")], [[], "7", true]);
  await enqueue(rolled(8));
  await finishAnimation();
  assert.deepEqual(shown, [8]);
});

test("with reduced motion a play is shown at once, with one sound", async () => {
  reducedMotion.matches = true;
  await enqueue(rolled(1));
  assert.deepEqual([shown, sounds], [[1], ["roll"]]);
});

test("a page that is hidden catches up at once, in silence", async () => {
  await enqueue(rolled(1), rolled(2));
  sounds.length = 0;
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  await settle();
  assert.deepEqual([shown, sounds], [[1, 2], []]);
});
