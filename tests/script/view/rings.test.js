import assert from "node:assert/strict";
import { test } from "node:test";

import { ringed } from "#script/view/rings.js";

const [flip, glide] = [{ kind: "flip" }, { kind: "glide" }];

test("flips get the ring only if nothing else moved", () => {
  assert.deepEqual(ringed([flip, glide]), [glide]);
  assert.deepEqual(ringed([flip]), [flip]);
});

test("a game may choose the ring, or have none", () => {
  const chosen = { ...flip, ring: true };
  assert.deepEqual(ringed([glide, chosen]), [chosen]);
  assert.deepEqual(ringed([{ ...glide, ring: false }]), []);
});
