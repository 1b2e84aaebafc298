// The switch that mirrors a board, for players who are used to bearing off on their left.

import { keep, recall } from "../storage.js";

const HOME_LEFT = "home-left";

/** Show the boards inside `root`, and the switch if it is there, as the player last chose. */
export function followHomeSide(root) {
  const isLeft = Boolean(recall(HOME_LEFT));
  root.toggleAttribute("data-home-left", isLeft);
  const box = root.querySelector("[data-home-side]");
  if (box) box.checked = isLeft;
}

export function offerHomeSide(table) {
  table.on("change", ({ target }) => {
    if (!target.matches("[data-home-side]")) return;
    keep(HOME_LEFT, target.checked);
    followHomeSide(table.root);
  });
  table.observers.push(() => followHomeSide(table.root));
}
