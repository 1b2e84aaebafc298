// Captures, homecomings and the end: what the screen does for them, and what a phone does.

import { storedSwitch } from "./menus.js";

const shifted = (...xs) => xs.map((x, index) => ({ transform: `translate(${x}px, ${index % 2 ? 2 : 0}px)` }));
const scaled = (...scales) => scales.map((scale) => ({ transform: `scale(${scale})` }));
const MOMENTS = {
  captured: {
    buzz: [60, 40, 120],
    board: shifted(0, -7, 6, -4, 2, 0, 0),
    seat: shifted(0, -6, 6, -4, 4, 0, 0),
  },
  arrive: { buzz: [25, 40, 25], board: scaled(1, 1.015, 1), seat: scaled(1, 1.18, 0.96, 1) },
};
const WIN_BUZZ = [40, 50, 40, 50, 160];
const MOMENT_MS = 420;

export function markMoments(table) {
  const { root, screen } = table;
  root.toggleAttribute("data-can-vibrate", "vibrate" in navigator);
  const vibrates = storedSwitch(table, "[data-vibration]", "vibrates", true);
  // eslint-disable-next-line compat/compat -- Safari cannot vibrate.
  const buzz = (pattern) => vibrates() && navigator.vibrate?.(pattern);

  screen.onMoment = (kind, seat) => {
    const moment = MOMENTS[kind];
    // Only the players whom it concerns feel it: the piece's owner, and whoever moved.
    if (table.config.seats.some((own) => own === seat || own === screen.shown.turn)) buzz(moment.buzz);
    if (!screen.isAnimated) return;
    root.querySelector("[data-board]").animate(moment.board, MOMENT_MS);
    root.querySelectorAll(".ba-seat")[seat]?.animate(moment.seat, MOMENT_MS);
  };
  table.observers.push(watchEnd(table, buzz));
}

/** A result is marked once, and only by a screen that saw the match under way. */
function watchEnd({ root, screen }, buzz) {
  let underWay = null;
  const observe = ({ config }) => {
    const result = root.querySelector("[data-verdict-is]");
    if (!result) return void (underWay = { match: config.match });
    if (!underWay || underWay.match !== config.match) return;
    underWay = null;

    const headline = result.querySelector("h2").textContent;
    if (!screen.shown.status.startsWith(headline)) screen.panel.announce(headline);
    const mood = result.dataset.verdictIs;
    screen.playSound({ won: "win", lost: "lose", even: "turn" }[mood]);
    if (mood !== "won") return;
    buzz(WIN_BUZZ);
    if (screen.isAnimated) screen.effects.confetti();
  };
  observe({ config: screen.config });
  return observe;
}
