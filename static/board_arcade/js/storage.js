// localStorage throws where third-party storage is blocked, so memory stands behind it.

const PREFIX = "board-arcade:";
const memory = new Map();
let keeper = null;

/** Let a framing page keep everything from now on, since a frame's own storage may not last. */
export function entrust(entries, onChange) {
  keeper = onChange;
  for (const [key, value] of Object.entries(entries)) memory.set(key, value);
}

export function recall(key) {
  if (keeper) return memory.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? memory.get(key);
  } catch {
    return memory.get(key);
  }
}

export function keep(key, value, { lasting = true } = {}) {
  memory.set(key, value);
  if (!lasting) return;
  if (keeper) return keeper(key, value);
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Memory will do until the page closes.
  }
}

export function forget(key) {
  memory.delete(key);
  if (keeper) return keeper(key, null);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // There was nothing stored.
  }
}
