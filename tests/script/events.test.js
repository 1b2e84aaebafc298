import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { watchForEvents } from "#script/events.js";
import { Http } from "#script/net/http.js";
import { requests, useFakeNetwork } from "./support/network.js";
import { advance, useFakeTime } from "./support/time.js";

const LOBBY = { stage: "lobby", turn: null, awaits: null };
const OWN_TURN = { stage: "playing", turn: 0, awaits: "roll" };
const OTHERS_TURN = { ...OWN_TURN, turn: 1 };
const OVER = { ...LOBBY, stage: "over" };
const COMMON = { version: 1, listing: "ludo", match: "m1", seats: [0] };

useFakeNetwork();
useFakeTime();

let config, events, observe, table;

beforeEach(() => {
  config = { listing: "ludo", match: "m1", seats: [0], urls: { table: "/m1/", result: "/m1/result/" } };
  events = [];
  table = { http: new Http() };
  observe = watchForEvents((name, detail) => events.push({ name, detail }));
});

/** Returns the names of the events that showing these states caused. */
function show(...states) {
  const count = events.length;
  for (const shown of states) observe(Object.assign(table, { config, screen: { shown } }));
  return events.slice(count).map((event) => event.name);
}

test("a table is ready once, even before it has a match", () => {
  config.match = undefined;
  show(LOBBY, LOBBY);
  assert.deepEqual(events, [{ name: "ready", detail: { ...COMMON, match: null } }]);
});

for (const stage of ["lobby", "seeding"]) {
  test(`a match starts when it leaves the ${stage} stage`, () => {
    assert.deepEqual(show({ ...LOBBY, stage }, OTHERS_TURN, OTHERS_TURN), ["ready", "started"]);
  });
}

test("a reload does not start or finish a match again", async () => {
  assert.deepEqual(show(OTHERS_TURN), ["ready"]);
  config = { ...config, match: "m2" };
  show(OVER, OVER);
  await advance(1);
  assert.deepEqual([events.length, requests.length], [1, 0]);
});

test("an element that comes back is ready again, and tells of an end that it missed", async () => {
  show(OWN_TURN);
  table = { ...table };
  assert.deepEqual(show(OWN_TURN), ["ready", "your-turn"]);
  table = { ...table };
  show(OVER);
  await advance(1);
  await requests[0].json({ signed: "jwt" });
  assert.deepEqual(
    events.slice(-2).map((event) => event.name),
    ["ready", "finished"],
  );
});

test("a rematch has started even if it is first seen under way", () => {
  config.urls.sequel = "/m2/";
  show(OVER);
  config = { ...config, match: "m2", urls: { table: "/m2/" } };
  assert.deepEqual(show(OTHERS_TURN), ["started"]);
});

test("your turn is told once a turn, and only when there is something to do", () => {
  show(OTHERS_TURN);
  assert.deepEqual(show({ ...OWN_TURN, awaits: null }), []);
  assert.deepEqual(show(OWN_TURN), ["your-turn"]);
  assert.deepEqual(show({ ...OWN_TURN, awaits: null }, { ...OWN_TURN, awaits: "move" }, OTHERS_TURN), []);
  assert.deepEqual(show(OWN_TURN), ["your-turn"]);
});

test("two players on one device are each told", () => {
  config.seats = [0, 1];
  show(OWN_TURN, OTHERS_TURN);
  const seats = events.slice(1).map((event) => event.detail.seat);
  assert.deepEqual(seats, [0, 1]);
});

test("a watcher's table is only ever ready", async () => {
  config.seats = [];
  assert.deepEqual(show(LOBBY, OWN_TURN, OVER), ["ready"]);
  await advance(1);
  assert.equal(requests.length, 0);
});

/** Returns the seats of each `finished` event, once its result has been fetched. */
async function finishedSeats() {
  await advance(1);
  for (const request of requests) await request.json({ signed: "jwt" });
  return events.filter(({ name }) => name === "finished").map(({ detail }) => detail.seats);
}

for (const [when, before] of Object.entries({ "in this page": [OWN_TURN], "before a reload": [] })) {
  test(`a player who resigned ${when} is told of the end, and of nothing else`, async () => {
    show(...before);
    config = { ...config, seats: [], former_seats: [0] };
    show(OWN_TURN);
    assert.deepEqual(show(OTHERS_TURN, OWN_TURN, OVER, OVER), []);
    assert.deepEqual(await finishedSeats(), [[0]]);
  });
}

test("a match does not start for someone who resigned in its lobby", () => {
  Object.assign(config, { seats: [], former_seats: [0], gets_result: true });
  assert.deepEqual(show(LOBBY, OTHERS_TURN), ["ready"]);
});

test("a player who has been signed out is not told of the end", async () => {
  show(OWN_TURN);
  config = { ...config, seats: [], former_seats: [] };
  show(OVER);
  assert.deepEqual(await finishedSeats(), []);
});

test("a reserved table can finish without starting", async () => {
  config.gets_result = true;
  assert.deepEqual(show(LOBBY, OVER, OVER), ["ready"]);
  assert.deepEqual(await finishedSeats(), [[0]]);
});

test("a room that closes in its lobby has not finished", async () => {
  show(LOBBY, OVER);
  assert.deepEqual(await finishedSeats(), []);
});

test("a refusal that asks for signing in is passed on with its URL", () => {
  show(LOBBY);
  for (const code of ["stale", "sign_in"]) observe(table, { code, url: "/in/" });
  assert.deepEqual(events.slice(1), [{ name: "sign-in-wanted", detail: { ...COMMON, url: "/in/" } }]);
});

test("the end is told once, with the signed result, which may take a second try", async () => {
  show(OTHERS_TURN, OVER, OVER);
  await advance(1);
  await requests[0].fail();
  await advance(1000);
  await requests[1].json({ result: { ending: "won" }, signed: "jwt" });
  const detail = { ...COMMON, result: { ending: "won" }, signed: "jwt" };
  assert.deepEqual(events.slice(1), [{ name: "finished", detail }]);
  assert.deepEqual([requests.length, requests[1].url], [2, "/m1/result/"]);
});

test("after four tries the end is told without a result", async () => {
  show(OTHERS_TURN, OVER);
  for (const [index, wait] of [1, 1000, 3000, 10000].entries()) {
    await advance(wait);
    await requests[index].json({});
  }
  assert.deepEqual(events.at(-1), { name: "finished", detail: { ...COMMON, result: null, signed: null } });
});

test("going back to an older match does not start it", () => {
  assert.deepEqual(show(OVER), ["ready"]);
  config = { ...config, match: "m0" };
  assert.deepEqual(show(OTHERS_TURN), []);
});

test("a reload on one's own turn tells of it", () => {
  assert.deepEqual(show(OWN_TURN), ["ready", "your-turn"]);
});
