// Pieces and landing marks on the SVG that the server drew.

const SVG = "http://www.w3.org/2000/svg";
// How far from a piece a tap still counts, as a share of the board's width.
const REACH = 0.14;

const WALK_MS = { square: 130, most: 1500 };
const FLIGHT_MS = { enter: 320, climb: 650, slide: 750, other: 520 };

function shape(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

const frame = ([x, y], scale = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });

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

  showMoves(moves, colours) {
    const layer = this.root.querySelector("[data-targets]");
    const key = JSON.stringify(moves);
    if (layer.dataset.targets === key) return;
    layer.dataset.targets = key;
    for (const node of this.root.querySelectorAll("[data-movable]")) delete node.dataset.movable;
    layer.replaceChildren(...moves.map((move) => this.#target(move, colours[move.seat])));
    for (const move of moves) {
      for (const node of move.pieces.map((piece) => this.#piece(move.seat, piece))) {
        node.dataset.movable = move.from;
        node.parentNode.append(node);
      }
    }
  }

  #target(move, colour) {
    const { radius, upright } = this.root.querySelector("[data-board]").dataset;
    const [x, y] = move.to;
    const target = shape("g", {
      class: "ba-target",
      transform: `translate(${x} ${y}) rotate(${upright})`,
      "data-colour": colour,
      "data-from": move.from,
    });
    const label = shape("text", {});
    label.textContent = this.#piece(move.seat, move.pieces[0]).textContent;
    target.append(shape("circle", { r: Number(radius) + 1 }), label);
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

  async travel({ kind, seat, piece, path }) {
    const node = this.#piece(seat, piece);
    if (!node) return;
    node.parentNode.append(node);
    const { e: x, f: y, a: scale } = node.transform.baseVal.consolidate().matrix;
    const frames = [frame([x, y], scale)];
    let duration = FLIGHT_MS[kind] ?? FLIGHT_MS.other;
    let easing = "ease-in-out";

    if (!path.length) {
      frames.push(frame([x, y], 0));
    } else if (kind === "walk" || path.length === 1) {
      // One hop for each square.
      [[x, y], ...path].slice(0, -1).forEach(([fromX, fromY], index) => {
        const [toX, toY] = path[index];
        frames.push(
          frame([(fromX + toX) / 2, (fromY + toY) / 2], kind === "walk" ? 1.3 : 1.7),
          frame([toX, toY]),
        );
      });
      if (kind === "walk")
        [duration, easing] = [Math.min(WALK_MS.most, WALK_MS.square * path.length), "linear"];
    } else {
      frames.push(...path.map((point) => frame(point)));
    }
    this.#put(node, path.at(-1) ?? [x, y, 0]);
    await node.animate(frames, { duration, easing }).finished;
  }
}
