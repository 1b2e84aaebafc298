// A clock that moves only when a test says so.

import { afterEach, beforeEach, mock } from "node:test";

/** Lets every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

export function useFakeTime() {
  beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] }));
  afterEach(() => mock.reset());
}

/** Moves the clock until `isDone`, and returns how long that took, or Infinity after `limit`. */
export function timeUntil(isDone, limit = 60000) {
  // In steps, so that a timer which is set by another timer starts from the right moment.
  for (let waited = 0; waited < limit; waited++) {
    mock.timers.tick(1);
    if (isDone()) return waited + 1;
  }
  return Infinity;
}

export async function advance(milliseconds) {
  await settle();
  timeUntil(() => false, milliseconds);
  await settle();
}
