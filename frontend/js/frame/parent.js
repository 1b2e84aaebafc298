// Exchanges messages with embed.js, which runs in the page around the frame.

const PROTOCOL = "board-arcade/1";

// Asks the page for its settings. The message holds no data, so it may go to any origin.
const knock = () => parent.postMessage({ protocol: PROTOCOL, type: "knock" }, "*");

export class Parent {
  #origin = null;
  #resizing = null;

  /**
   * `onSettings` gets the page's settings whenever they change, or `{}` after `wait` silent seconds.
   * `onScroll` gets how much of the frame is above the screen.
   */
  constructor({ origins, wait }, { onSettings, onScroll }) {
    const timer = setTimeout(() => onSettings({}), parent === window ? 0 : wait * 1000);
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

  /** Keeps the frame as high as its content from now on. */
  reportHeight() {
    if (this.#resizing) return;
    this.#resizing = new ResizeObserver(this.#tellHeight);
    this.#resizing.observe(document.querySelector("main"));
    // The observer is silent while the frame is off the screen, as it may be after a reload.
    this.#tellHeight();
  }

  #tellHeight = () => this.tell("height", { height: Math.ceil(document.querySelector("main").offsetHeight) });

  /** Has the page scroll to the frame, unless all these points of it can be seen. */
  show(points, behavior) {
    // A browser reports no change of size while the frame is off the screen.
    this.#tellHeight();
    this.tell("show", { points, behavior });
  }

  tell(type, fields) {
    if (this.isListening) parent.postMessage({ protocol: PROTOCOL, type, ...fields }, this.#origin);
  }
}
