const PREFIX = /^● .*? · /;

function setPrefix(prefix) {
  const title = prefix + document.title.replace(PREFIX, "");
  if (title !== document.title) document.title = title;
}

/** An observer that puts "Your turn" in the tab's title, unless the page is a host's. */
export function watchTitle({ root, signal }) {
  if (root.closest(".ba-inline")) return () => {};
  signal.addEventListener("abort", () => setPrefix(""));
  return ({ config, screen }) => {
    const { stage, turn, awaits, after } = screen.shown;
    const isUnderWay = stage === "playing" && (after > 0 || !config.solo);
    setPrefix(isUnderWay && awaits && config.seats.includes(turn) ? `● ${config.text.your_turn} · ` : "");
  };
}
