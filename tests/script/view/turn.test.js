import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Turn } from "#script/view/turn.js";
import { settle } from "../support/time.js";

const step = (label, more) => ({
  label,
  changes: [{ [label]: [1, 1] }],
  motions: [],
  prompt: label,
  ...more,
});
const last = (label) => step(label, { action: `play ${label}`, next: [] });

let screen, turn, requests;

beforeEach(() => {
  requests = [];
  screen = {
    shown: { after: 7, spots: [{ a: [0, 0] }], moves: [step("a"), step("b")] },
    root: { querySelector() {} },
    draft: null,
    isLocked: false,
    draws: 0,
    get drawn() {
      return this.draft;
    },
    get offers() {
      return this.draft.moves;
    },
    awaits: () => !screen.isLocked,
    draw: () => screen.draws++,
    settle() {},
    animateOwn() {},
    panel: { announce() {} },
  };
  const fetchSteps = (...asked) => new Promise((answer) => requests.push({ asked, answer }));
  turn = new Turn(screen, fetchSteps, "Confirm");
  turn.begin();
});

const labels = () => screen.draft.moves.map(({ label }) => label);
const take = (label) => turn.take([screen.draft.moves.find((offer) => offer.label === label)]);

function answer(index, offers) {
  requests[index].answer(offers);
  return settle();
}

test("a turn of two steps needs one request, and can be confirmed or taken back", async () => {
  await answer(0, [step("a", { next: [last("c")] }), step("b", { next: [last("d")] })]);
  await take("b");
  await take("d");
  assert.deepEqual(screen.draft.moves, [{ action: "play d", label: "Confirm" }]);
  assert.deepEqual(Object.keys(screen.draft.spots[0]), ["a", "b", "d"]);
  turn.undo();
  assert.deepEqual(labels(), ["d"]);
  turn.undo();
  assert.deepEqual(
    [labels(), screen.draft.spots, screen.draft.hasSteps],
    [["a", "b"], screen.shown.spots, false],
  );
  assert.deepEqual(
    requests.map(({ asked }) => asked),
    [[7, [], false]],
  );
});

test("a step is shown before the next ones are known, and a failed request is made again", async () => {
  await take("b");
  assert.deepEqual([labels(), screen.draft.status], [["a", "b"], "b"]);
  await answer(1, undefined);
  assert.deepEqual(requests[2].asked, [7, [1], true]);
  await answer(2, [last("d")]);
  assert.deepEqual(labels(), ["d"]);
});

/** Presses a button as the chooser does. */
function press(label) {
  screen.chooser = { press: (offer) => turn.take([offer]) };
  const offer = screen.offers.find((each) => each.label === label);
  if (!turn.early.holdsButton(offer)) screen.chooser.press(offer);
}

test("an early press counts with the first answer that lists its step", async () => {
  for (const label of ["a", "b"]) press(label);
  assert.equal(screen.draft.status, "a");
  await answer(0, [step("a", { next: [last("c"), last("b")] }), step("b")]);
  assert.deepEqual(screen.draft.moves, [{ action: "play b", label: "Confirm" }]);
});

test("an early press is dropped if its step is gone, or would send the turn", async () => {
  for (const label of ["a", "a", "b"]) press(label);
  await answer(1, [{ label: "b", action: "play b" }, last("c")]);
  assert.deepEqual([screen.draft.status, labels()], ["a", ["b", "c"]]);
});

test("an early press does not outlive its turn", async () => {
  for (const label of ["a", "b"]) press(label);
  screen.shown = { ...screen.shown, after: 9, moves: [step("a"), step("b")] };
  turn.begin();
  await answer(2, [step("a", { next: [] }), step("b", { next: [] })]);
  assert.equal(screen.draft.hasSteps, false);
});

test("nothing is asked again or drawn once the match has moved on", async () => {
  await take("a");
  const { draws } = screen;
  screen.draft = null;
  await answer(0, undefined);
  await answer(1, [last("c")]);
  assert.deepEqual([requests.length, screen.draws, screen.draft], [2, draws, null]);
});

test("a late answer does not unlock a turn that has been sent", async () => {
  const { draws } = screen;
  screen.isLocked = true;
  await answer(0, [step("a", { next: [] }), step("b", { next: [] })]);
  assert.equal(screen.draws, draws);
});
