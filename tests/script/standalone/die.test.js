import assert from "node:assert/strict";
import { test } from "node:test";

import { rollDie } from "#script/standalone/die.js";

test("each face gets an equal share of the random bytes", (t) => {
  let drawn = 0;
  t.mock.method(crypto, "getRandomValues", (bytes) => bytes.fill(255 - (drawn++ % 256)));
  const counts = {};
  for (const face of Array.from({ length: 3 * 252 }, rollDie)) counts[face] = (counts[face] ?? 0) + 1;
  assert.deepEqual(counts, { 1: 126, 2: 126, 3: 126, 4: 126, 5: 126, 6: 126 });
  assert.equal(drawn, 3 * 256);
});
