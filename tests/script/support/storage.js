/** Gives the script an empty localStorage, and returns the Map that holds its entries. */
export function fakeStorage() {
  const entries = new Map();
  setStorage({
    getItem: (key) => entries.get(key) ?? null,
    setItem: (key, value) => entries.set(key, value),
    removeItem: (key) => entries.delete(key),
  });
  return entries;
}

/** As in a frame whose browser blocks third-party storage. */
export function blockStorage() {
  const refuse = () => {
    throw new DOMException("Access is denied.", "SecurityError");
  };
  setStorage({ getItem: refuse, setItem: refuse, removeItem: refuse });
}

function setStorage(value) {
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}
