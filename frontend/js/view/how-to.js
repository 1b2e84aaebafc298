// The first-time how-to. It goes when it is dismissed, or with the player's first action.

import { keep, recall } from "../storage.js";

/** Returns a Table observer that shows or hides the note. */
export function watchHowTo(table) {
  const { root } = table;
  const find = () => root.querySelector("[data-how-to]");
  const key = (note) => `how-to:${note.dataset.howTo}`;
  const dismiss = (lasting) => {
    const note = find();
    if (!note || note.hidden) return;
    keep(key(note), true, { lasting });
    if (note.contains(document.activeElement)) table.screen.panel.focusControls();
    note.hidden = true;
  };
  table.on("click", ({ target }) => {
    if (target.closest("[data-how-to] button")) dismiss(true);
    // A game that ends with its page promises to store nothing, so a roll hides it for this visit only.
    else if (target.closest("[data-roll][aria-disabled=false]")) dismiss(!table.config.ends_with_page);
  });
  return () => {
    const { seats, ends_with_page: endsWithPage } = table.config;
    if (table.screen.shown.log.some(({ seat }) => seats.includes(seat))) dismiss(!endsWithPage);
    const note = find();
    if (note) note.hidden = Boolean(recall(key(note))) || table.screen.shown.stage === "over";
  };
}
