// Scrolls the page to a table that a visitor has opened, and to the board when their match starts
// or they resign.

/** Enough of a room to show its title and its invite. */
const TOP_PIXELS = 240;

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
    // Resign is far below the result.
    const hasResigned = known && !match && table.config.former_seats?.length;
    if ((match && match !== known) || hasResigned) showBoard(table);
    known = match;
  };
}

export function showTop(table) {
  const { x, width, top } = table.root.getBoundingClientRect();
  const points = [top + 1, top + TOP_PIXELS].map((y) => [x + width / 2, y]);
  showPoints(table, points, "instant");
}

function showBoard(table) {
  const points = [...table.root.querySelectorAll(".ba-stage, .ba-controls")].flatMap((part) => {
    const { x, width, top, bottom } = part.getBoundingClientRect();
    return [top + 1, bottom - 1].map((y) => [x + width / 2, y]);
  });
  const isCalm = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  showPoints(table, points, isCalm ? "instant" : "smooth");
}

function showPoints({ root, page }, points, behavior) {
  if (page?.isListening) return page.show(points, behavior);
  // Unlike a test of coordinates, this notices a host's fixed header or scrolling box.
  const isSeen = (point) => root.contains(root.getRootNode().elementFromPoint(...point));
  if (!points.every(isSeen)) root.scrollIntoView({ block: "start", behavior });
}
