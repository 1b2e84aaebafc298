// What goes with the pieces: the trail of the last move, and pairs, walls and lines.

import { shape } from "./board.js";
import { ringed } from "./rings.js";

const doubleLine = (points) => [0, 1].map(() => shape("polyline", { points: points.join(" ") }));

export class Marks {
  constructor(root) {
    this.root = root;
  }

  get #radius() {
    return Number(this.root.querySelector("[data-board]").dataset.radius);
  }

  clearTrail() {
    this.root.querySelector("[data-trail]")?.replaceChildren();
  }

  /** A trail stays until the next move. `before` is the previous state, if it was seen. */
  showTrail({ motions, spots = [] }, before, colours) {
    if (!motions.length) return;
    const marked = ringed(motions);
    // Unless the game has chosen, a captured piece or the like gets no trail beside the mover's.
    const isMover = ({ seat, kind, ring }) => ring || (seat === marked[0].seat && kind === marked[0].kind);
    const movers = new Map(marked.filter(isMover).map((each) => [`${each.seat} ${each.piece}`, each]));
    const trails = [...movers.values()].flatMap(({ seat, piece }) => {
      const own = motions.filter((motion) => motion.seat === seat && motion.piece === piece);
      const path = own.flatMap((motion) => motion.path);
      const points = [before?.spots[seat][piece]?.slice(0, 2), ...path].filter(Boolean);
      if (!points.length) return [];
      const landed = Object.values(spots[seat] ?? {}).find(([x, y]) => `${[x, y]}` === `${points.at(-1)}`);
      return this.#trail(points, colours[seat] ?? "grey", landed?.[2]);
    });
    this.root.querySelector("[data-trail]").replaceChildren(...trails);
  }

  #trail(points, colour, scale = 1) {
    const ring = ([cx, cy], size) => shape("circle", { cx, cy, r: this.#radius * size });
    return shape(
      "g",
      { class: "ba-trail", "data-colour": colour },
      ...doubleLine(points),
      ring(points[0], 0.4),
      ring(points.at(-1), 1.25 * scale),
    );
  }

  showBonds({ bonds = [], spots }, colours) {
    const drawn = bonds.flatMap((own, seat) =>
      own.map(([kind, pieces]) => {
        const places = pieces.map((piece) => spots[seat][piece]);
        const node = this.#bond(kind, places);
        node.dataset.colour = colours[seat];
        node.dataset.holds = pieces.map((piece) => `${seat}.${piece}`).join(" ");
        return node;
      }),
    );
    this.root.querySelector("[data-bonds]").replaceChildren(...drawn);
    this.root
      .querySelector("[data-lines]")
      .replaceChildren(...drawn.filter((node) => node.matches(".ba-line")));
  }

  removeBondOf({ seat, piece }) {
    this.root.querySelector(`[data-holds~="${seat}.${piece}"]`)?.remove();
  }

  /** A line through its pieces, a band around a pair, or battlements around a wall. */
  #bond(kind, spots) {
    const points = spots.map(([x, y]) => [x, y]);
    if (kind === "line") return shape("g", { class: "ba-line" }, ...doubleLine(points));
    const reach = this.#radius * spots[0][2] + 4;
    const group = { class: "ba-bond", "data-kind": kind };
    if (kind === "pair") {
      const band = (width) => shape("polygon", { points: points.join(" "), "stroke-width": width });
      return shape("g", group, band(2 * reach + 4), band(2 * reach));
    }
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const values = spots.map((spot) => spot[axis]);
      const least = Math.min(...values);
      return [least - reach, Math.max(...values) - least + 2 * reach];
    });
    const box = { x, y, width, height };
    return shape("g", group, shape("rect", { ...box, pathLength: 24 }), shape("rect", box));
  }
}
