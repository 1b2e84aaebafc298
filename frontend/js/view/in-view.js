// Brings the board into view when a player's match starts, since their clock starts with it.

/** The match in which this visitor has a seat at the board, if others may be waiting for them. */
const matchInPlay = ({ match, solo, seats, update }) =>
  !solo && seats.length && ["seeding", "playing"].includes(update.stage) ? match : null;

/**
 * Loading a page scrolls nothing. `table.loadedWith` is the config that the load ended with, and
 * is null during one. A frame's `table.page` scrolls the page around it.
 */
export function watchStart() {
  let loadedWith, known;
  return (table) => {
    if (!table.loadedWith) return;
    if (loadedWith !== table.loadedWith) known = matchInPlay((loadedWith = table.loadedWith));
    const match = matchInPlay(table.config);
    if (match && match !== known) showBoard(table);
    known = match;
  };
}

function showBoard({ root, page }) {
  const points = [...root.querySelectorAll(".ba-stage, .ba-controls")].flatMap((part) => {
    const { x, width, top, bottom } = part.getBoundingClientRect();
    return [top + 1, bottom - 1].map((y) => [x + width / 2, y]);
  });
  const isCalm = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const behavior = isCalm ? "instant" : "smooth";
  if (page?.isListening) return page.show(points, behavior);
  // Unlike a test of coordinates, this notices a host's fixed header or scrolling box.
  const isSeen = (point) => root.contains(root.getRootNode().elementFromPoint(...point));
  if (!points.every(isSeen)) root.scrollIntoView({ block: "start", behavior });
}
