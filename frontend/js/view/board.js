// The pieces on the SVG that the server drew.

import { followHomeSide } from "./home-side.js";

const WALK_MS = { square: 130, most: 1500 };
const FLIGHT_MS = { enter: 320, climb: 650, slide: 750, glide: 300, drop: 480, other: 520 };
const POP_MS = 170;
const POPS = ["appear", "flip", "leave"];
const SVG = "http://www.w3.org/2000/svg";

export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A keyframe that puts a shape at a point of the board. */
export const frame = ([x, y], scale = 1, degrees = 0) => ({
  transform: `translate(${x}px, ${y}px) scale(${scale}) rotate(${degrees}deg)`,
});
const EASINGS = { walk: "linear", climb: "linear", drop: "linear", slide: "ease-in" };

export class Board {
  constructor(root) {
    this.root = root;
    followHomeSide(root);
  }

  get #pieces() {
    return [...this.root.querySelectorAll(".ba-piece")];
  }

  piece(seat, key, among = this.#pieces) {
    return among.find(({ dataset }) => dataset.seat === `${seat}` && dataset.piece === `${key}`);
  }

  /** Where a piece is now, as a spot. */
  spotOf({ seat, piece }) {
    return this.piece(seat, piece)
      ?.getAttribute("transform")
      .match(/-?[\d.]+(e-?\d+)?/g)
      .map(Number);
  }

  #add(seat, key, label = "") {
    const inside = this.root.querySelector("[data-spare-pieces]").children[seat].cloneNode(true);
    inside.querySelector("text").textContent = label;
    const node = shape("g", { class: "ba-piece", "data-seat": seat, "data-piece": key }, inside);
    return this.root.querySelector("[data-pieces]").appendChild(node);
  }

  #put(node, [x, y, scale = 1]) {
    node.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  /** Pieces that `motions` name are marked as the last to move. */
  place(spots, motions = []) {
    const old = this.#pieces;
    const nodes = spots.flatMap((own, seat) =>
      Object.entries(own).flatMap(([key, spot]) => {
        if (!spot) return [];
        const found = this.piece(seat, key, old);
        const label = found?.textContent.trim();
        const node = found && label === (spot[3] ?? label) ? found : this.#add(seat, key, spot[3]);
        node.toggleAttribute(
          "data-last",
          motions.some((each) => each.seat === seat && `${each.piece}` === key),
        );
        this.#put(node, spot);
        return node;
      }),
    );
    // Pieces may overlap, so new ones must take their place in the order.
    if (nodes.length !== old.length || nodes.some((node) => !old.includes(node)))
      this.root.querySelector("[data-pieces]").replaceChildren(...nodes);
  }

  /** Draws them as board.html does. */
  showSigns(signs = []) {
    const { upright } = this.root.querySelector("[data-board]").dataset;
    const nodes = signs.map(([kind, text, x, y, width, height]) =>
      shape(
        "g",
        { class: "ba-sign", "data-kind": kind, transform: `translate(${x} ${y}) rotate(${upright})` },
        shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 }),
        shape("text", {}, text),
      ),
    );
    this.root.querySelector("[data-signs]")?.replaceChildren(...nodes);
  }

  /** Put a piece where its motion ends. Returns it with its earlier spot, if it has been seen. */
  jump(motion) {
    const { kind, seat, piece, path, label } = motion;
    const start = this.spotOf(motion) ?? path[0];
    if (!start) return {};
    if (kind === "flip") this.#pieces.find(({ dataset }) => dataset.piece === `${piece}`)?.remove();
    const node = this.piece(seat, piece) ?? this.#add(seat, piece, label);
    node.parentNode.append(node);
    this.#put(node, path.at(-1) ?? [start[0], start[1], 0]);
    return { node, start };
  }

  /** Animate a piece along its path. `pace` multiplies the duration. */
  async travel(motion, pace) {
    const { node, start } = this.jump(motion);
    const timing = { duration: travelTime(motion) * pace, easing: EASINGS[motion.kind] ?? "ease-in-out" };
    await node?.animate(framesOf(motion, start), timing).finished;
  }
}

export function travelTime({ kind, path }) {
  if (kind === "walk") return Math.min(WALK_MS.most, WALK_MS.square * path.length);
  return POPS.includes(kind) ? POP_MS : (FLIGHT_MS[kind] ?? FLIGHT_MS.other);
}

function framesOf(motion, start) {
  const end = motion.path.at(-1);
  if (end && POPS.includes(motion.kind)) return [frame(end, 0), frame(end)];
  if (motion.kind !== "drop") return [frame(start, start[2]), ...framesAfter(start, motion)];
  const bounce = [0, 1].map((axis) => end[axis] + (start[axis] - end[axis]) * 0.07);
  return [
    { ...frame(start), easing: "ease-in" },
    { ...frame(end), offset: 0.7, easing: "ease-out" },
    { ...frame(bounce), offset: 0.85, easing: "ease-in" },
    frame(end),
  ];
}

function framesAfter(start, { kind, path }) {
  if (!path.length) return [frame(start, 0)];
  if (kind === "slide") {
    const wriggle = (point, index) => frame(point, 0.8, index % 2 ? 22 : -22);
    return [...path.slice(0, -1).map(wriggle), frame(path.at(-1))];
  }
  // One hop for each square or rung. A captured piece spins all the way back in one.
  const height = path.length > 1 || kind === "walk" || kind === "glide" ? 1.3 : 1.7;
  const spin = kind === "captured" ? 720 : 0;
  return path.flatMap(([x, y], index) => {
    const [fromX, fromY] = path[index - 1] ?? start;
    return [frame([(fromX + x) / 2, (fromY + y) / 2], height, spin / 2), frame([x, y], 1, spin)];
  });
}
