// What a player by the day missed. It stands in for the log until the next play, and goes with their move.

import { logItem } from "./panel.js";

export function watchMissed(table) {
  const { root, screen, signal } = table;
  const box = () => root.querySelector("[data-missed]");
  let [ownTurn, hiddenAt] = [null, null];

  // A page that loads brings these lines along. One that slept in its tab has to ask for them.
  async function catchUp() {
    const [{ config }, left] = [table, hiddenAt];
    hiddenAt = document.hidden ? screen.shown.after : null;
    if (left === null || !box() || !config.seats.length) return;
    const { lines = [] } = await table.http.getJson(config.urls.log).catch(() => ({}));
    const missed = lines.filter(({ number }) => number > left);
    if (!missed.length || table.config.match !== config.match) return;
    const items = missed.map((line) => logItem(line, config.colours));
    box()
      .querySelector("ol")
      .replaceChildren(...items.reverse());
    box().hidden = false;
    box().dataset.missed = missed.at(-1).number;
    ownTurn = null;
    follow(table);
  }

  function follow({ config }) {
    const [{ shown }, missed] = [screen, box()];
    if (!missed) return;
    const upTo = Number(missed.dataset.missed);
    missed.toggleAttribute("data-latest", shown.after <= upTo);
    if (ownTurn?.box === missed && shown.after > ownTurn.after) missed.hidden = true;
    if (shown.awaits && config.seats.includes(shown.turn) && shown.after >= upTo)
      ownTurn = { box: missed, after: shown.after };
  }

  document.addEventListener("visibilitychange", catchUp, { signal });
  return follow;
}
