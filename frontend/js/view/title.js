const PREFIX = /^● .*? · /;

/** Puts "Your turn", or a room's news, in the tab's title, unless the page is a host's. */
export function showTitle({ root, config, screen, signal, tabNews }) {
  if (root.closest(".ba-inline")) return;
  const { stage, turn, awaits, after } = screen.shown;
  const isUnderWay = stage === "playing" && (after > 0 || !config.solo);
  const words = isUnderWay && awaits && config.seats.includes(turn) ? config.text.your_turn : tabNews;
  const title = (words && !signal.aborted ? `● ${words} · ` : "") + document.title.replace(PREFIX, "");
  if (title !== document.title) document.title = title;
}

export function watchTitle(table) {
  table.signal.addEventListener("abort", () => showTitle(table));
  table.observers.push(showTitle);
  showTitle(table);
}
