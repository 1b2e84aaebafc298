// localStorage throws where third-party storage is blocked, so values are also kept in memory.

const PREFIX = "board-arcade:";
const memory = new Map();
let tellParent = null;

/** Store through the page around a frame from now on, since browsers may wipe a frame's own storage. */
export function storeInParent(entries, onChange) {
  tellParent = onChange;
  for (const [key, value] of Object.entries(entries)) memory.set(key, value);
}

export function recall(key) {
  if (tellParent) return memory.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? memory.get(key);
  } catch {
    return memory.get(key);
  }
}

export function keep(key, value, { lasting = true } = {}) {
  memory.set(key, value);
  if (!lasting) return;
  if (tellParent) return tellParent(key, value);
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The copy in memory lasts until the page closes.
  }
}

export function forget(key) {
  memory.delete(key);
  if (tellParent) return tellParent(key, null);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // There was nothing stored.
  }
}

/** Like `recall`, for what lasts as long as the tab. */
export function recallForTab(key) {
  if (tellParent) return memory.get(key) ?? null;
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key));
  } catch {
    return memory.get(key) ?? null;
  }
}

/** A `value` of null forgets it. */
export function keepForTab(key, value) {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(recallForTab(key))) return;
  memory.set(key, value);
  if (tellParent) return tellParent(key, value, true);
  try {
    if (value === null) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, text);
  } catch {
    // The copy in memory lasts until the page closes.
  }
}
