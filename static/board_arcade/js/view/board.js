// Pieces and landing marks on the SVG that the server drew.

import { frame, shape } from "./svg.js";

// How far from a piece a tap still counts, as a share of the board's width.
const REACH = 0.14;

const WALK_MS = { square: 130, most: 1500 };
const FLIGHT_MS = { enter: 320, climb: 650, slide: 750, other: 520 };
const EASINGS = { walk: "linear", climb: "linear", slide: "ease-in" };

function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export class Board {
  constructor(root) {
    this.root = root;
  }

  #piece(seat, piece) {
    return this.root.querySelector(`.ba-piece[data-seat="${seat}"][data-piece="${piece}"]`);
  }

  #put(node, [x, y, scale = 1]) {
    node.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  place(spots) {
    for (const node of this.root.querySelectorAll(".ba-piece")) {
      const spot = spots[node.dataset.seat]?.[node.dataset.piece];
      node.toggleAttribute("data-gone", !spot);
      if (spot) this.#put(node, spot);
    }
  }

  showMoves(moves, colours, spots = []) {
    const layer = this.root.querySelector("[data-targets]");
    const key = JSON.stringify(moves);
    if (layer.dataset.targets === key) return;
    layer.dataset.targets = key;
    this.highlight();
    for (const node of this.root.querySelectorAll("[data-movable]")) delete node.dataset.movable;
    layer.replaceChildren(...moves.map((move) => this.#target(move, colours[move.seat], spots.flat())));
    for (const move of moves) {
      for (const node of move.pieces.map((piece) => this.#piece(move.seat, piece))) {
        node.dataset.movable = move.from;
        node.parentNode.append(node);
      }
    }
  }

  #target(move, colour, spots) {
    const { radius, upright } = this.root.querySelector("[data-board]").dataset;
    const [x, y] = move.to;
    const target = shape("g", {
      class: "ba-target",
      transform: `translate(${x} ${y}) rotate(${upright})`,
      "data-colour": colour,
      "data-from": move.from,
    });
    // On an occupied square the ring is wider and its number is moved aside, so that the piece shows.
    const isTaken = spots.some((spot) => spot && Math.hypot(spot[0] - x, spot[1] - y) < radius * 1.2);
    target.toggleAttribute("data-taken", isTaken);
    const label = shape("text", isTaken ? { x: radius * 1.15, y: radius * -1.15 } : {});
    label.textContent = this.#piece(move.seat, move.pieces[0]).textContent;
    target.append(shape("circle", { r: Number(radius) + (isTaken ? 7 : 1) }), label);
    return target;
  }

  /** The move whose piece, or else whose landing mark, is nearest to a tap. */
  nearest(moves, { clientX, clientY }) {
    const reach = this.root.querySelector("[data-board]").getBoundingClientRect().width * REACH;
    let best = { distance: reach };
    for (const node of this.root.querySelectorAll("[data-movable], .ba-target")) {
      const [x, y] = centre(node.querySelector("circle"));
      const { movable, from } = node.dataset;
      // A mark may lie on another movable piece, and then the piece is what was meant.
      const distance = Math.hypot(x - clientX, y - clientY) + (movable ? 0 : 4);
      if (distance < best.distance) best = { distance, from: Number(movable ?? from) };
    }
    return moves.find((move) => move.from === best.from);
  }

  /** Highlight the piece and the landing mark of one move, or of none. */
  highlight(from) {
    for (const node of this.root.querySelectorAll(".ba-piece, .ba-target")) {
      const own = node.dataset.movable ?? node.dataset.from;
      node.toggleAttribute("data-chosen", own !== undefined && own === from);
    }
  }

  /** Animate a piece along its path. `pace` multiplies the duration. */
  async travel(motion, pace) {
    const { kind, seat, piece, path } = motion;
    const node = this.#piece(seat, piece);
    if (!node) return;
    node.parentNode.append(node);
    const { e: x, f: y, a: scale } = node.transform.baseVal.consolidate().matrix;
    const frames = [frame([x, y], scale), ...framesAfter([x, y], motion)];
    const easing = EASINGS[kind] ?? "ease-in-out";
    this.#put(node, path.at(-1) ?? [x, y, 0]);
    await node.animate(frames, { duration: travelTime(motion) * pace, easing }).finished;
  }
}

export function travelTime({ kind, path }) {
  if (kind === "walk") return Math.min(WALK_MS.most, WALK_MS.square * path.length);
  return FLIGHT_MS[kind] ?? FLIGHT_MS.other;
}

function framesAfter(start, { kind, path }) {
  if (!path.length) return [frame(start, 0)];
  if (kind === "slide") {
    const wriggle = (point, index) => frame(point, 0.8, index % 2 ? 22 : -22);
    return [...path.slice(0, -1).map(wriggle), frame(path.at(-1))];
  }
  // One hop for each square or rung. A captured piece spins all the way back in one.
  const height = path.length > 1 || kind === "walk" ? 1.3 : 1.7;
  const spin = kind === "captured" ? 720 : 0;
  return path.flatMap(([x, y], index) => {
    const [fromX, fromY] = path[index - 1] ?? start;
    return [frame([(fromX + x) / 2, (fromY + y) / 2], height, spin / 2), frame([x, y], 1, spin)];
  });
}
