// A document without a browser. Import this before any module of the script that draws.

import { beforeEach } from "node:test";

import { Window } from "happy-dom";

export const animations = [];
export const animationOf = (endTime = 100) => ({
  playbackRate: 1,
  effect: { getComputedTiming: () => ({ endTime }) },
});
export const reducedMotion = { matches: false };
globalThis.matchMedia = () => reducedMotion;

beforeEach(() => {
  const window = new Window({ url: "https://arcade.test/" });
  reducedMotion.matches = false;
  for (const name of ["document", "history", "navigator", "Event", "AbortController", "FormData"])
    Object.defineProperty(globalThis, name, { value: window[name], configurable: true });
  globalThis.window = window;
  // Each animation lasts until it is finished, as by `root.getAnimations()`.
  animations.length = 0;
  window.Element.prototype.animate = () => {
    const animation = animationOf();
    animation.finished = new Promise((finish) => (animation.finish = finish));
    animations.push(animation);
    return animation;
  };
});

export const stateWith = (changes) => ({
  version: 1,
  revision: 1,
  stage: "playing",
  after: 0,
  turn: 0,
  awaits: "roll",
  status: "It is Ana's turn.",
  turns: ["Forced.", "It is Bo's turn."],
  names: ["Ana", "Bo"],
  pace: 1,
  moves: [],
  motions: [],
  spots: [],
  bonds: [],
  scores: [],
  positions: [],
  log: [{ seat: 0, text: `Play ${changes?.after ?? 0}.` }],
  ...changes,
});

export const configWith = (changes) => ({
  match: "m1",
  commitment: "c1",
  seats: [0],
  colours: ["red", "blue"],
  urls: {},
  text: { failed: "Failed.", offline: "Offline." },
  update: stateWith(),
  ...changes,
});

/** As much of table/table.html as the script needs, with `regions` by name. */
export const tableHtml = (config, regions = {}) => `
  <section data-table data-shape="board">
    <div data-body>
      <svg data-board><g data-trail></g><g data-bonds></g><g data-pieces></g><g data-lines></g><g data-targets></g></svg>
      <span data-status></span><button data-undo hidden></button><svg data-die></svg><span data-die-owner></span>
      <form data-play><button name="do" value="roll" data-roll data-focus-home></button></form>
      <form data-play data-moves data-offers><input type="hidden" name="do" value="move"></form>
      <p data-advice hidden></p><ol data-log></ol>
      ${Object.entries(regions)
        .map(([name, html]) => `<div data-region="${name}">${html}</div>`)
        .join("")}
    </div>
    <p data-notice></p><div data-announcer></div>
    <div data-config><script type="application/json">${JSON.stringify(config)}</script></div>
  </section>`;

/** Puts a table on the page, and returns its root. */
export function showTable(config, regions) {
  document.body.innerHTML = tableHtml(config, regions);
  return Object.assign(document.querySelector("[data-table]"), { getAnimations: () => animations.splice(0) });
}
