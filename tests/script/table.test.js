import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { animations, configWith, showTable, stateWith, tableHtml } from "./support/page.js";
import { Table } from "#script/table.js";
import { fakeStorage } from "./support/storage.js";
import { advance, settle, useFakeTime } from "./support/time.js";

const options = (clock) => `<form data-saves-itself><input name="clock" value="${clock}"></form>`;
const REGIONS = { options: options(0), start: '<form><button name="do" value="start"></button></form>' };

/** Notes each call. Those that need the server last until `answer`. */
class FakeLink {
  sent = [];
  calls = [];
  #pending = [];

  follow() {}
  stop = () => this.calls.push("stop");
  send = (command) => this.sent.push(command);
  open = () => this.#ask("open");
  submit = (fields) => this.#ask(fields);
  fetchPart = (url = "part") => this.#ask(url);

  #ask(call) {
    this.calls.push(call);
    return new Promise((resolve) => this.#pending.push(resolve));
  }

  answer() {
    this.#pending.shift()();
    return settle();
  }
}

useFakeTime();

let lifetime, table, link;

function openTable(changes) {
  lifetime = new AbortController();
  table = new Table(showTable(configWith(changes), REGIONS), FakeLink, [], lifetime.signal);
  link = table.link;
}

const find = (selector) => table.root.querySelector(selector);
const tapRoll = () => find("[data-roll]").click();
const adopt = (changes, regions, more) =>
  table.adopt(tableHtml(configWith(changes), { ...REGIONS, ...regions }), more);

function setClock(value) {
  find("[name=clock]").value = value;
  find("[name=clock]").dispatchEvent(new Event("change", { bubbles: true }));
}

beforeEach(() => {
  fakeStorage();
  mock.method(performance, "now", Date.now);
  openTable();
});

test("a double tap sends one roll, which names the state that it saw", () => {
  openTable({ update: stateWith({ after: 8 }) });
  tapRoll();
  tapRoll();
  assert.deepEqual(JSON.parse(JSON.stringify(link.sent)), [{ do: "roll", after: 8 }]);
});

test("a refusal frees the button, and says why", () => {
  tapRoll();
  table.onRefusal({ code: "not_your_turn", message: "No." });
  tapRoll();
  assert.deepEqual([link.sent.length, find("[data-notice]").textContent], [2, "No."]);
});

test("a stale tap needs no explanation, and the state that follows frees the button", async () => {
  tapRoll();
  table.onRefusal({ code: "stale", message: "No." });
  table.receive(stateWith({ version: 5, after: 4 }));
  await settle();
  tapRoll();
  assert.deepEqual([link.sent.at(-1), find("[data-notice]").textContent], [{ do: "roll", after: 4 }, ""]);
});

test("the die tumbles from the tap on, and lands once the roll is known", async () => {
  const face = () => find("[data-die]").dataset.face;
  tapRoll();
  assert.deepEqual([table.screen.die.isTumbling, face()], [true, "5"]);
  animations.shift().finish();
  await settle();
  assert.equal(animations.length, 1);
  table.receive(stateWith({ version: 2, after: 1, rolled: true, die: { seat: 0, face: 3 } }));
  await settle();
  assert.deepEqual([table.screen.die.isTumbling, face(), table.root.dataset.after], [false, "3", "1"]);
});

test("a die that waits long for its roll rests blank, whatever is drawn meanwhile", async () => {
  const update = stateWith({ die: { seat: 1, face: 4 } });
  openTable({ update });
  tapRoll();
  while (animations.length) {
    animations.shift().finish();
    await settle();
  }
  table.receive({ ...update, version: 2 });
  await settle();
  assert.deepEqual([table.screen.die.isTumbling, find("[data-die]").dataset.face], [false, "0"]);
});

test("a die whose roll is refused goes back to its last face", () => {
  openTable({ update: stateWith({ die: { seat: 1, face: 4 } }) });
  tapRoll();
  table.onRefusal({ code: "not_your_turn", message: "No." });
  assert.deepEqual([table.screen.die.isTumbling, find("[data-die]").dataset.face], [false, "4"]);
});

test("while offline, every tap that goes nowhere frees the button", () => {
  table.onConnection("offline");
  tapRoll();
  table.onConnection("offline");
  tapRoll();
  assert.deepEqual([link.sent.length, find("[data-notice]").textContent], [2, "Offline."]);
});

test("an ended visit stops the link, and says so until a new table arrives", async () => {
  table.onRefusal({ code: "bad_token", message: "Ended." });
  await advance(6000);
  assert.deepEqual([link.calls, find("[data-notice]").textContent], [["stop"], "Ended."]);
  adopt();
  assert.equal(find("[data-notice]").textContent, "");
});

test("the first tap against bots sends its roll right behind the seed", async () => {
  const update = stateWith({ stage: "seeding" });
  openTable({ match: undefined, solo: true, update });
  tapRoll();
  adopt({ match: "opened", solo: true, owes_seed: true, update });
  assert.equal(table.screen.die.isTumbling, true);
  await link.answer();
  assert.deepEqual(link.sent, [
    { do: "seed", seed: table.diceNotes.saved.seed },
    { do: "roll", after: 0 },
  ]);
});

test("in a room, the first roll waits until every seed is in", async () => {
  const update = stateWith({ stage: "seeding" });
  openTable({ match: undefined, update });
  tapRoll();
  adopt({ match: "opened", owes_seed: true, update });
  await link.answer();
  const seed = { do: "seed", seed: table.diceNotes.saved.seed };
  assert.deepEqual([link.calls, link.sent], [["open"], [seed]]);
  table.receive(stateWith({ version: 2 }));
  table.receive(stateWith({ version: 3 }));
  assert.deepEqual(link.sent, [seed, { do: "roll", after: 0 }]);
});

test("the first tap rolls at once in an untouched match that has its seeds", async () => {
  openTable({ match: undefined, update: stateWith({ stage: "seeding" }) });
  tapRoll();
  adopt({ match: "reused" });
  await link.answer();
  assert.deepEqual(link.sent, [{ do: "roll", after: 0 }]);
});

test("an older state or older HTML is ignored", () => {
  adopt({ update: stateWith({ version: 5, after: 4 }) });
  table.receive(stateWith({ version: 4, after: 2 }));
  adopt({ update: stateWith({ version: 4, after: 2 }) }, { options: options(30) });
  assert.deepEqual([table.root.dataset.after, find("[name=clock]").value], ["4", "0"]);
});

const ahead = (after, wait, more) => stateWith({ version: after + 1, after, wait, ...more });
/** A message with a play for each of `pauses`, which follow the table's first state. */
const run = (pauses, more) => ({
  type: "plays",
  since: 1,
  version: 1 + pauses.length,
  after: pauses.length,
  turn: 0,
  status: "Your turn.",
  wait: pauses.reduce((sum, pause) => sum + pause),
  plays: pauses.map((pause, index) => ({ seat: Math.min(index, 1), text: "Played.", pause })),
  ...more,
});

async function shownAfter(...waits) {
  const seen = [];
  for (const ms of waits) {
    await advance(ms);
    seen.push(Number(table.root.dataset.after));
  }
  return seen;
}

test("the plays of a run are each shown after their pause", async () => {
  table.receive(run([0, 0.8, 1.2]));
  await settle();
  assert.deepEqual([table.known.after, find("[data-status]").textContent], [3, "It is Bo's turn."]);
  assert.deepEqual(await shownAfter(799, 1, 1199, 1), [1, 2, 2, 3]);
  assert.equal(find("[data-status]").textContent, "Your turn.");
});

test("a slow bot's play keeps the pause after the play before it", async () => {
  table.receive(run([0]));
  await advance(300);
  table.receive(run([0, 1], { wait: 0.7 }));
  assert.deepEqual(await shownAfter(699, 1), [1, 2]);
});

test("a screen that is catching up does not fall behind the server's clock", async () => {
  table.receive(run([0, 1, 1], { wait: 0.5 }));
  assert.deepEqual(await shownAfter(499, 1), [1, 3]);
});

test("plays that follow a missed message are not taken", () => {
  assert.equal(table.receive(run([0], { since: 2, version: 3 })), false);
  assert.equal(table.known.version, 1);
});

test("a tap that is on its way keeps the controls, whatever is drawn meanwhile", async () => {
  tapRoll();
  link.owesAction = true;
  table.onConnection("offline");
  table.receive(ahead(0, 0, { version: 5 }));
  await advance(0);
  tapRoll();
  assert.equal(link.sent.length, 1);
  table.onRefusal({ code: "too_fast" });
  tapRoll();
  assert.deepEqual([link.sent.length, table.screen.die.isTumbling], [1, true]);
  link.owesAction = false;
  table.onRefusal({ code: "not_your_turn" });
  tapRoll();
  assert.equal(link.sent.length, 2);
});

test("a table that was restored shows its earlier state, says so and takes taps", async () => {
  table.receive(ahead(4, 0, { version: 9 }));
  await advance(0);
  table.config.text.restored = "Restored.";
  table.rewind(ahead(1, 0, { version: 3 }));
  tapRoll();
  assert.deepEqual([table.root.dataset.after, find("[data-notice]").textContent], ["1", "Restored."]);
  assert.deepEqual([link.sent, link.calls], [[{ do: "roll", after: 1 }], ["part"]]);
});

test("a state that is due now does not wait behind held ones", async () => {
  table.receive(run([1, 1]));
  table.receive(ahead(2, 0, { version: 4, stage: "over", ending: "drawn" }));
  await advance(0);
  assert.equal(table.root.dataset.stage, "over");
  await advance(3000);
  assert.deepEqual([table.root.dataset.stage, table.root.dataset.after], ["over", "2"]);
});

test("a change of pace applies to the plays that are still held", async () => {
  table.receive(run([0, 1, 1]));
  table.receive(ahead(3, 3, { version: 5, revision: 5, pace: 1.5 }));
  assert.deepEqual([await shownAfter(1499, 1, 1499), link.calls], [[1, 2, 2], []]);
  assert.deepEqual([await shownAfter(1), link.calls], [[3], ["part"]]);
});

test("held plays are not shown under a name that has been erased", async () => {
  table.receive(run([0, 1, 1]));
  table.receive(ahead(3, 2, { version: 5, revision: 5, names: ["Ana", "Blue"] }));
  assert.deepEqual(await shownAfter(999, 1), [1, 3]);
});

test("new HTML does not show a held play early, and another match drops it", async () => {
  table.receive(run([1]));
  adopt({ update: ahead(1, 1, { version: 3, revision: 3 }) });
  assert.equal(table.root.dataset.after, "0");
  adopt({ match: "another" });
  assert.deepEqual(await shownAfter(2000), [0]);
});

test("a reaction is not held back with its state", () => {
  table.receive(run([5], { reactions: [{ number: 2, seat: 0, emoji: "!", text: "Ana: Hello" }] }));
  assert.match(find("[data-announcer]").textContent, /Ana: Hello/);
});

test("a new revision fetches the HTML, one request at a time, until it has caught up", async () => {
  const [second, third] = [2, 3].map((version) => stateWith({ version, revision: version }));
  table.receive(second);
  table.receive(third);
  assert.deepEqual(link.calls, ["part"]);
  for (const update of [second, third]) {
    adopt({ update });
    await link.answer();
  }
  assert.deepEqual(link.calls, ["part", "part"]);
});

test("HTML that was lost is asked for again, even if the socket stays quiet", async () => {
  table.onConnection("socket");
  table.receive(stateWith({ version: 2, revision: 2 }));
  await link.answer();
  await advance(1999);
  assert.deepEqual(link.calls, ["part"]);
  await advance(1);
  assert.deepEqual(link.calls, ["part", "part"]);
});

test("a form is not sent again until it has been answered", async () => {
  find("[value=start]").click();
  find("[value=start]").click();
  assert.deepEqual(link.calls, [{ do: "start" }]);
  await link.answer();
  find("[value=start]").click();
  assert.equal(link.calls.length, 2);
});

test("options are saved one at a time, and only the latest change waits", async () => {
  ["30", "60", "300"].forEach(setClock);
  assert.deepEqual(link.calls, [{ clock: "30" }]);
  await link.answer();
  await link.answer();
  assert.deepEqual(link.calls, [{ clock: "30" }, { clock: "300" }]);
  assert.equal(find("[data-busy]"), null);
});

test("the answer to an earlier save does not undo a change that waits", () => {
  ["30", "60"].forEach(setClock);
  adopt({}, { options: options(30) });
  assert.equal(find("[name=clock]").value, "60");
});

test("options that were refused go back to the server's", () => {
  setClock("7");
  adopt({}, {}, { resets: "configure" });
  assert.equal(find("[name=clock]").value, "0");
});

test("the screen is kept awake during play, for players only", async () => {
  let locks = 0;
  const request = async () => (locks++, { release: () => locks-- });
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  const locksWhen = async (stage) => {
    await settle();
    table.receive(stateWith({ stage }));
    await settle();
    return locks;
  };
  for (const [stage, expected] of Object.entries({ lobby: 0, playing: 1, over: 0 }))
    assert.equal(await locksWhen(stage), expected);
  openTable({ seats: [] });
  assert.equal(await locksWhen("playing"), 0);
});

test("a wake lock that needs a tap is asked for at one, again once lost, and ends with the table", async () => {
  const held = new Set();
  let isTapping = false;
  async function request() {
    if (!isTapping) throw new DOMException("Only during a tap", "NotAllowedError");
    const lock = { release: () => held.delete(lock) && lock.onrelease() };
    held.add(lock);
    return lock;
  }
  async function tap() {
    await settle();
    isTapping = true;
    find("[data-status]").click();
    isTapping = false;
    await settle();
    return held.size;
  }
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  openTable();
  assert.deepEqual([await tap(), await tap()], [1, 1]);
  for (const lock of held) lock.release();
  assert.equal(await tap(), 1);
  lifetime.abort();
  assert.equal(await tap(), 0);
});
