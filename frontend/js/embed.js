// Runs on the page of any site that frames a game.
// docs/site-owners/embedding.md describes what it offers.
// It is built as a classic script, so that it loads across origins without CORS.

import { inviteInFragment, inviteInQuery } from "./invite-links.js";

(() => {
  const PROTOCOL = "board-arcade/1";
  const FRAMES = "iframe[data-board-arcade]";
  const SETTINGS = ["data-token", "data-theme", "data-muted", "data-language", "data-invite-url"];
  const LOADED = Symbol.for(PROTOCOL);

  function originOf(address) {
    try {
      const { origin } = new URL(address, document.baseURI);
      return address && origin.startsWith("http") ? origin : null;
    } catch {
      return null;
    }
  }

  // Each snippet brings its own copy of this script, which may come from another arcade.
  const scriptOrigin = originOf(document.currentScript?.src);
  if (window[LOADED]) return window[LOADED].serve?.(scriptOrigin);
  const arcades = new Set();
  window[LOADED] = { serve };

  const frames = () => [...document.querySelectorAll(FRAMES)];
  /** The origin from which each frame last asked for its settings. Messages go to that one alone. */
  const listening = new WeakMap();
  const prefixOf = (frame) => `board-arcade:${listening.get(frame)}:`;

  /** A lazy loader may never set `src`. An arcade whose script the page runs is trusted already. */
  const isTrusted = (frame, origin) =>
    arcades.has(origin) || [frame.getAttribute("src"), frame.dataset.src].map(originOf).includes(origin);

  function storedFor(frame) {
    try {
      const prefix = prefixOf(frame);
      const stored = [...Object.entries(localStorage), ...Object.entries(sessionStorage)];
      const own = stored.filter(([key]) => key.startsWith(prefix));
      return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), JSON.parse(value)]));
    } catch {
      return {};
    }
  }

  function keep(frame, { key, value, isForTab }) {
    try {
      const storage = isForTab ? sessionStorage : localStorage;
      if (value === null) storage.removeItem(prefixOf(frame) + key);
      else storage.setItem(prefixOf(frame) + key, JSON.stringify(value));
    } catch {
      // The game still works. It just starts afresh after a reload.
    }
  }

  /** The invite in the page's address, and that address without it. */
  function readAddress() {
    const url = new URL(location.href);
    const invited = inviteInFragment(url) ?? inviteInQuery(url);
    if (inviteInQuery(url)) url.searchParams.delete("arcade");
    url.hash = "";
    return { invited, rest: url.href };
  }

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
    const { invited, rest } = readAddress();
    const settings = {
      protocol: PROTOCOL,
      type: "settings",
      token,
      theme,
      language,
      muted: muted === undefined ? undefined : muted !== "false",
      invite: new URL(inviteUrl ?? "", rest).href.split("#")[0],
      isInviteChosen: inviteUrl !== undefined,
      invited,
      height: roomFor(frame),
      memory: storedFor(frame),
    };
    frame.contentWindow?.postMessage(settings, listening.get(frame));
  }

  // The frame never scrolls itself, so it needs the page's scroll position to keep a notice in view.
  function sendScroll(frame) {
    const pixels = Math.max(0, Math.round(-frame.getBoundingClientRect().top));
    frame.contentWindow?.postMessage({ protocol: PROTOCOL, type: "scrolled", pixels }, listening.get(frame));
  }

  // As in js/view/in-view.js. Not every browser lets a frame scroll another site's page.
  function show(frame, { points, behavior }) {
    const { left, top } = frame.getBoundingClientRect();
    const isSeen = ([x, y]) => document.elementFromPoint(left + x, top + y) === frame;
    if (!points.every(isSeen)) frame.scrollIntoView({ block: "start", behavior });
  }

  addEventListener("message", ({ source, origin, data }) => {
    const frame = frames().find((each) => each.contentWindow === source && isTrusted(each, origin));
    if (!frame || data?.protocol !== PROTOCOL) return;
    if (data.type === "knock") {
      listening.set(frame, origin);
      frame.style.border = "0";
      sendSettings(frame);
      sendScroll(frame);
    }
    if (listening.get(frame) !== origin) return;
    if (data.type === "height") {
      frame.style.height = `${data.height}px`;
    } else if (data.type === "keep") {
      keep(frame, data);
    } else if (data.type === "arrived") {
      history.replaceState(history.state, "", readAddress().rest);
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

  function serve(origin) {
    if (origin) arcades.add(origin);
    greet();
  }
  serve(scriptOrigin);
})();
