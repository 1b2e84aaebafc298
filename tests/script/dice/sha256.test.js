import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";

import { hmac, sha256 } from "#script/dice/sha256.js";

const counting = (length) => Uint8Array.from({ length }, (_, index) => index);

test("sha256 agrees with Node's across block boundaries", () => {
  for (let length = 0; length <= 256; length++) {
    const bytes = counting(length);
    assert.deepEqual([...sha256(bytes)], [...createHash("sha256").update(bytes).digest()]);
  }
});

test("hmac agrees with Node's for keys of up to one block", () => {
  for (let length = 1; length <= 64; length++) {
    const [key, message] = [counting(length).reverse(), counting(3 * length)];
    assert.deepEqual([...hmac(key, message)], [...createHmac("sha256", key).update(message).digest()]);
  }
});
