/** An observer that puts "Your turn" in the tab's title, unless the page is a host's. */
export function watchTitle() {
  let prefix = "";
  return ({ root, config, screen }) => {
    if (root.closest(".ba-inline")) return;
    const { stage, turn, awaits, after } = screen.shown;
    const isUnderWay = stage === "playing" && (after > 0 || !config.solo);
    const wanted = isUnderWay && awaits && config.seats.includes(turn) ? `● ${config.text.your_turn} · ` : "";
    if (wanted === prefix) return;
    document.title = wanted + document.title.replace(prefix, "");
    prefix = wanted;
  };
}
