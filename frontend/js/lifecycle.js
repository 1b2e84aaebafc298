// Ties what a script does to the time that its element spends in a page.

const STARTED = "data-started";
const changed = new Set();

/** Never resolves if `signal` aborts first. */
export function sleep(milliseconds, signal) {
  return new Promise((resume) => {
    if (signal?.aborted) return;
    const cancel = () => clearTimeout(timer);
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", cancel);
      resume();
    }, milliseconds);
    signal?.addEventListener("abort", cancel);
  });
}

/**
 * Calls `start(element, signal, isRestored)` whenever such an element enters a page, and aborts
 * `signal` when it leaves. A restored element has run before, or is a copy of one that has.
 */
export function defineElement(name, start) {
  class Element extends HTMLElement {
    static observedAttributes = [STARTED];
    #inPage = null;
    #running = null;
    #isFrozen = false;

    connectedCallback() {
      this.#inPage = new AbortController();
      const options = { signal: this.#inPage.signal };
      // The browser keeps a frozen page for the Back button.
      for (const type of ["pagehide", "pageshow"])
        addEventListener(type, ({ persisted }) => this.#freeze(persisted && type === "pagehide"), options);
      for (const type of ["click", "submit"])
        this.addEventListener(type, shield, { ...options, capture: true });
      noteChange(this);
    }

    disconnectedCallback() {
      this.#inPage?.abort();
      noteChange(this);
    }

    /** A library that morphs the element back into the server's HTML removes the attribute. */
    attributeChangedCallback() {
      noteChange(this);
    }

    #freeze(isFrozen) {
      this.#isFrozen = isFrozen;
      noteChange(this);
    }

    stopIfGone() {
      if (this.isConnected && !this.#isFrozen && this.hasAttribute(STARTED)) return;
      this.#running?.abort();
      this.#running = null;
    }

    startIfNew() {
      if (this.#running || !this.isConnected || this.#isFrozen) return;
      const isRestored = this.hasAttribute(STARTED);
      this.setAttribute(STARTED, "");
      this.#running = new AbortController();
      start(this, this.#running.signal, isRestored);
    }
  }
  // A cached page may name the script by an older address too.
  if (!customElements.get(name)) customElements.define(name, Element);
}

/** Acts once the page's script is done, so that an element that was only moved keeps running. */
function noteChange(element) {
  changed.add(element);
  queueMicrotask(() => {
    const elements = [...changed];
    changed.clear();
    for (const each of elements) each.stopIfGone();
    for (const each of elements) each.startIfNew();
  });
}

/** Hides our links and forms from libraries that take over a page's. */
function shield(event) {
  if (event.type === "submit" || event.target.closest("a")) event.stopPropagation();
}
