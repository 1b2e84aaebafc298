// localStorage throws where third-party storage is blocked, so memory stands behind it.

const PREFIX = "board-arcade:";
const memory = new Map();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? memory.get(key);
  } catch {
    return memory.get(key);
  }
}

export function keep(key, value, { lasting = true } = {}) {
  memory.set(key, value);
  try {
    if (lasting) localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Memory will do until the page closes.
  }
}

export function forget(key) {
  memory.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // There was nothing stored.
  }
}
