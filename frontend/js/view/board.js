// The pieces on the SVG that the server drew.

import { followHomeSide } from "./home-side.js";
import { ringed } from "./rings.js";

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

  /** A piece with this look: the one that is there, or else a new one in its place. */
  #dressed(seat, key, [, label, picture, angle], found) {
    const use = found?.querySelector("use");
    const wears = use ? `${use.getAttribute("href")} ${use.getAttribute("transform")}` : "";
    const wanted = picture ? `#${picture} rotate(${angle})` : "";
    if (found && wears === wanted && (label ?? found.textContent.trim()) === found.textContent.trim())
      return found;
    found?.remove();
    const spares = this.root.querySelector("[data-spare-pieces]");
    const inside = (picture ? spares.lastElementChild : spares.children[seat]).cloneNode(true);
    inside.querySelector("text").textContent = label ?? "";
    if (picture) {
      inside.dataset.colour = spares.children[seat].querySelector("[data-colour]").dataset.colour;
      inside.querySelector("use").setAttribute("href", `#${picture}`);
      inside.querySelector("use").setAttribute("transform", `rotate(${angle})`);
    }
    const node = shape("g", { class: "ba-piece", "data-seat": seat, "data-piece": key }, inside);
    return this.root.querySelector("[data-pieces]").appendChild(node);
  }

  #put(node, [x, y, scale = 1]) {
    node.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  /** Pieces that `motions` name are marked as the last to move. */
  place(spots, motions = []) {
    const [old, last] = [this.#pieces, ringed(motions)];
    const nodes = spots.flatMap((own, seat) =>
      Object.entries(own).flatMap(([key, spot]) => {
        if (!spot) return [];
        const node = this.#dressed(seat, key, spot.slice(2), this.piece(seat, key, old));
        node.toggleAttribute(
          "data-last",
          last.some((each) => each.seat === seat && `${each.piece}` === key),
        );
        this.#put(node, spot);
        return node;
      }),
    );
    // Pieces may overlap, so new ones must take their place in the order.
    if (nodes.length !== old.length || nodes.some((node) => !old.includes(node)))
      this.root.querySelector("[data-pieces]").replaceChildren(...nodes);
  }

  /** Draws it as board.html does. */
  showLettering(lettering = {}) {
    const { upright } = this.root.querySelector("[data-board]").dataset;
    const plateOf = ([width, height]) =>
      shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 });
    const nodes = Object.values(lettering).map(([words, x, y, size, align, kind, plate]) =>
      shape(
        "g",
        { class: "ba-text", "data-kind": kind, transform: `translate(${x} ${y}) rotate(${upright})` },
        ...(plate ? [plateOf(plate)] : []),
        shape("text", { "font-size": size, "text-anchor": align }, words),
      ),
    );
    this.root.querySelector("[data-lettering]")?.replaceChildren(...nodes);
  }

  /** Put a piece where its motion ends. Returns it with its earlier spot, if it has been seen. */
  jump(motion) {
    const { kind, seat, piece, path, look } = motion;
    const start = this.spotOf(motion) ?? path[0];
    if (!start) return {};
    if (kind === "flip") this.#pieces.find(({ dataset }) => dataset.piece === `${piece}`)?.remove();
    const found = this.piece(seat, piece);
    const node = found && !look ? found : this.#dressed(seat, piece, look ?? [], found);
    node.parentNode.append(node);
    this.#put(node, path.length ? [...path.at(-1), look?.[0]] : [start[0], start[1], 0]);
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
  const size = motion.look?.[0] ?? 1;
  if (end && POPS.includes(motion.kind)) return [frame(end, 0), frame(end, size)];
  if (motion.kind !== "drop") return [frame(start, start[2] ?? size), ...framesAfter(start, motion, size)];
  const bounce = [0, 1].map((axis) => end[axis] + (start[axis] - end[axis]) * 0.07);
  return [
    { ...frame(start, size), easing: "ease-in" },
    { ...frame(end, size), offset: 0.7, easing: "ease-out" },
    { ...frame(bounce, size), offset: 0.85, easing: "ease-in" },
    frame(end, size),
  ];
}

function framesAfter(start, { kind, path }, size) {
  if (!path.length) return [frame(start, 0)];
  if (kind === "slide") {
    const wriggle = (point, index) => frame(point, 0.8, index % 2 ? 22 : -22);
    return [...path.slice(0, -1).map(wriggle), frame(path.at(-1), size)];
  }
  // One hop for each square or rung. A captured piece spins all the way back in one.
  const height = path.length > 1 || kind === "walk" || kind === "glide" ? 1.3 : 1.7;
  const spin = kind === "captured" ? 720 : 0;
  return path.flatMap(([x, y], index) => {
    const [fromX, fromY] = path[index - 1] ?? start;
    return [frame([(fromX + x) / 2, (fromY + y) / 2], height * size, spin / 2), frame([x, y], size, spin)];
  });
}
