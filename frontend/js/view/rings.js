/** The motions whose pieces count as the last to move: those that the game chose, or all but flips. */
export function ringed(motions) {
  if (motions.some((motion) => "ring" in motion)) return motions.filter((motion) => motion.ring);
  const moved = motions.filter((motion) => motion.kind !== "flip");
  return moved.length ? moved : motions;
}
