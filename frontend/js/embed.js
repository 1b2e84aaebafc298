// Runs on the page of any site that frames a game.
// docs/site-owners/embedding.md describes what it offers.
// It is a classic script, so that it loads across origins without CORS.

(() => {
  const PROTOCOL = "board-arcade/1";
  const FRAMES = "iframe[data-board-arcade]";
  const SETTINGS = ["data-token", "data-theme", "data-muted", "data-language", "data-invite-url"];
  // Each snippet brings its own copy of this script.
  const LOADED = Symbol.for(PROTOCOL);
  if (window[LOADED]) return;
  window[LOADED] = true;

  // A frame that waits for its address may have none, or a stand-in such as about:blank.
  const originOf = (frame) => frame.src.match(/^https?:\/\/[^/]+/)?.[0];
  const frames = () => [...document.querySelectorAll(FRAMES)].filter(originOf);
  const prefixOf = (frame) => `board-arcade:${originOf(frame)}:`;

  function storedFor(frame) {
    try {
      const prefix = prefixOf(frame);
      const own = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
      return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), JSON.parse(value)]));
    } catch {
      return {};
    }
  }

  function keep(frame, key, value) {
    try {
      if (value === null) localStorage.removeItem(prefixOf(frame) + key);
      else localStorage.setItem(prefixOf(frame) + key, JSON.stringify(value));
    } catch {
      // The game still works. It just starts afresh after a reload.
    }
  }

  const listening = new WeakSet();

  /** The screen's height, less the page's header if the frame is near the top, as in js/fit.js. */
  function roomFor(frame) {
    // A phone's toolbars and keyboard change innerHeight all the time. A page without a doctype
    // gives its whole length as clientHeight.
    const screen = document.doctype ? document.documentElement.clientHeight : innerHeight;
    const above = frame.getBoundingClientRect().top + scrollY;
    return above > 0 && above < screen / 2 ? screen - above : screen;
  }

  function sendSettings(frame) {
    const { token, theme, muted, language, inviteUrl } = frame.dataset;
    const [, listing, code] = location.hash.match(/^#arcade=([\w-]+):([0-9A-Za-z]{10})$/) ?? [];
    const settings = {
      protocol: PROTOCOL,
      type: "settings",
      token,
      theme,
      language,
      muted: muted === undefined ? undefined : muted !== "false",
      invite: new URL(inviteUrl ?? "", location.href).href.split("#")[0],
      invited: code && { listing, code: code.toUpperCase() },
      height: roomFor(frame),
      memory: storedFor(frame),
    };
    frame.contentWindow?.postMessage(settings, originOf(frame));
  }

  // The frame never scrolls itself, so it needs the page's scroll position to keep a notice in view.
  function sendScroll(frame) {
    const pixels = Math.max(0, Math.round(-frame.getBoundingClientRect().top));
    frame.contentWindow?.postMessage({ protocol: PROTOCOL, type: "scrolled", pixels }, originOf(frame));
  }

  // As in js/view/in-view.js. Not every browser lets a frame scroll another site's page.
  function show(frame, { points, behavior }) {
    const { left, top } = frame.getBoundingClientRect();
    const isSeen = ([x, y]) => document.elementFromPoint(left + x, top + y) === frame;
    if (!points.every(isSeen)) frame.scrollIntoView({ block: "start", behavior });
  }

  addEventListener("message", ({ source, origin, data }) => {
    const frame = frames().find((each) => each.contentWindow === source && originOf(each) === origin);
    if (!frame || data?.protocol !== PROTOCOL) return;
    if (data.type === "knock") {
      listening.add(frame);
      frame.style.border = "0";
      sendSettings(frame);
      sendScroll(frame);
    } else if (data.type === "height") {
      frame.style.height = `${data.height}px`;
    } else if (data.type === "keep") {
      keep(frame, data.key, data.value);
    } else if (data.type === "arrived") {
      history.replaceState(history.state, "", location.pathname + location.search);
      frame.scrollIntoView({ block: "start" });
    } else if (data.type === "show") {
      show(frame, data);
    } else if (data.type === "event") {
      frame.dispatchEvent(
        new CustomEvent(`board-arcade:${data.name}`, { detail: data.detail, bubbles: true }),
      );
    }
  });

  const listeners = () => frames().filter((frame) => listening.has(frame));
  const resend = () => listeners().forEach(sendSettings);
  new MutationObserver(resend).observe(document, { subtree: true, attributeFilter: SETTINGS });
  addEventListener("hashchange", resend);
  addEventListener("resize", resend);
  addEventListener("scroll", () => listeners().forEach(sendScroll), { capture: true });
  // A frame that loaded before this script, or before it was marked, asked for its settings too early.
  function greet() {
    for (const frame of frames())
      frame.contentWindow?.postMessage({ protocol: PROTOCOL, type: "anyone" }, "*");
  }
  new MutationObserver(greet).observe(document, { subtree: true, attributeFilter: ["data-board-arcade"] });
  greet();
})();
