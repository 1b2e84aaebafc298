// What lies under the pieces: the trail of the last move, and pairs and walls.

import { shape } from "./svg.js";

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
  showTrail({ motions }, before, colours) {
    if (!motions.length) return;
    const { seat, piece } = motions[0];
    const own = motions.filter((motion) => motion.seat === seat && motion.piece === piece);
    const origin = before?.spots[seat][piece]?.slice(0, 2);
    const points = [origin, ...own.flatMap((motion) => motion.path)].filter(Boolean);
    if (!points.length) return;
    const ring = ([cx, cy], size) => shape("circle", { cx, cy, r: this.#radius * size });
    const trail = shape(
      "g",
      { class: "ba-trail", "data-colour": colours[seat] },
      shape("polyline", { points: points.join(" ") }),
      shape("polyline", { points: points.join(" ") }),
      ring(points[0], 0.4),
      ring(points.at(-1), 1.25),
    );
    this.root.querySelector("[data-trail]").replaceChildren(trail);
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
  }

  removeBondOf({ seat, piece }) {
    this.root.querySelector(`[data-holds~="${seat}.${piece}"]`)?.remove();
  }

  /** A band around a pair, or battlements around a wall. */
  #bond(kind, spots) {
    const reach = this.#radius * spots[0][2] + 4;
    const group = { class: "ba-bond", "data-kind": kind };
    if (kind === "pair") {
      const points = spots.map(([x, y]) => [x, y]).join(" ");
      const band = (width) => shape("polygon", { points, "stroke-width": width });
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
