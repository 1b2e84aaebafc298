// The frame's side of the conversation with embed.js.

const PROTOCOL = "board-arcade/1";
// The page's script may be slow, or may have been stripped by its editor.
const PATIENCE_MS = 1200;

// A knock holds nothing, so anyone may hear it.
const knock = () => parent.postMessage({ protocol: PROTOCOL, type: "knock" }, "*");

export class Parent {
  #origin = null;

  /**
   * `onSettings` gets the page's settings whenever they change, or `{}` if it stays silent.
   * `onScroll` gets how much of the frame is above the screen.
   */
  constructor(origins, { onSettings, onScroll }) {
    const timer = setTimeout(() => onSettings({}), parent === window ? 0 : PATIENCE_MS);
    addEventListener("message", ({ source, origin, data }) => {
      const isAllowed = source === parent && [location.origin, ...origins].includes(origin);
      if (!isAllowed || data?.protocol !== PROTOCOL) return;
      if (data.type === "scrolled") return onScroll(data.pixels);
      if (data.type !== "settings") return knock();
      clearTimeout(timer);
      this.#origin = origin;
      onSettings(data);
    });
    if (parent !== window) knock();
  }

  get isListening() {
    return this.#origin !== null;
  }

  tell(type, fields) {
    if (this.isListening) parent.postMessage({ protocol: PROTOCOL, type, ...fields }, this.#origin);
  }
}
