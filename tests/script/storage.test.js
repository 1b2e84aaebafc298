import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { blockStorage, fakeStorage } from "./support/storage.js";

let loads = 0;
/** The module with nothing in its memory, as after a reload. */
const load = () => import(`${import.meta.resolve("#script/storage.js")}?${++loads}`);

let stored, storage;

beforeEach(async () => {
  stored = fakeStorage();
  storage = await load();
});

test("a value lasts through a reload, under a prefixed key, until it is forgotten", async () => {
  storage.keep("muted", false);
  assert.deepEqual([...stored], [["board-arcade:muted", "false"]]);
  assert.equal((await load()).recall("muted"), false);
  storage.forget("muted");
  assert.deepEqual([storage.recall("muted"), stored.size], [undefined, 0]);
});

test("what another tab stored since counts", async () => {
  storage.keep("pace", "slow");
  (await load()).keep("pace", "fast");
  assert.equal(storage.recall("pace"), "fast");
});

test("a value that is not to last stays in memory", () => {
  storage.keep("seen", true, { lasting: false });
  assert.deepEqual([storage.recall("seen"), stored.size], [true, 0]);
});

test("a damaged entry counts as missing", () => {
  stored.set("board-arcade:pace", "{");
  assert.equal(storage.recall("pace"), undefined);
});

test("where storage is blocked, memory does its work", () => {
  blockStorage();
  storage.keep("pace", "fast");
  assert.equal(storage.recall("pace"), "fast");
  storage.forget("pace");
  assert.equal(storage.recall("pace"), undefined);
});

test("a frame stores through its parent, and leaves its own storage alone", () => {
  const told = [];
  storage.keep("pace", "slow");
  storage.storeInParent({ pace: "fast" }, (...change) => told.push(change.map(String).join("=")));
  assert.equal(storage.recall("pace"), "fast");
  storage.keep("muted", true);
  storage.keep("seen", true, { lasting: false });
  storage.forget("pace");
  assert.deepEqual(told, ["muted=true", "pace=null"]);
  assert.deepEqual([...stored], [["board-arcade:pace", '"slow"']]);
});
