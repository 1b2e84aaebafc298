// What a table has beside play itself: its menus, muted reactions, and its moments.

import { storedSwitch, watchMenus } from "./menus.js";
import { markMoments } from "./moments.js";

export function offerComforts(table) {
  watchMenus(table);
  markMoments(table);
  const mutes = storedSwitch(table, "[data-mutes-reactions]", "mutes-reactions", false);
  table.screen.panel.showsReactionsOf = (seat) => !mutes() || table.config.seats.includes(seat);
}
