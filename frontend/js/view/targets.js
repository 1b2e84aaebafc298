// Shows on the board what can be tapped, and finds what a tap meant.

import { shape } from "./board.js";

// How far from a piece a tap still counts, as a share of the board's width.
const REACH = 0.14;
const SIGHTS_GAP = 6;

const originOf = ({ seat, pieces }) => (pieces?.length ? `${seat} ${pieces}` : "");

function centre(node) {
  const box = node.querySelector("circle").getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** A choice is `{ steps }` to make, or an `{ origin }` to select. */
export class Targets {
  #offers = [];
  selected = "";
  /** The choice that each piece, landing mark and area stands for. */
  #choices = new Map();

  constructor(screen) {
    this.screen = screen;
    this.root = screen.root;
  }

  show(offers) {
    if (offers[0] !== this.#offers[0]) this.selected = "";
    this.#offers = offers;
    this.#draw();
  }

  select(origin) {
    this.selected = origin;
    this.#draw();
  }

  choiceOf(node) {
    return this.#choices.get(node);
  }

  choiceAt({ clientX, clientY }) {
    // Not the event's target, since the areas may have been drawn anew during the tap.
    const under = this.root.getRootNode().elementFromPoint(clientX, clientY);
    if (under?.matches(".ba-area")) return this.choiceOf(under);
    const reach = this.root.querySelector("[data-board]").getBoundingClientRect().width * REACH;
    let best = { distance: reach };
    for (const [node, choice] of this.#choices) {
      if (choice.hasArea || choice.isQuiet) continue;
      const [x, y] = centre(node);
      // A mark may lie on another movable piece, and then the piece is what was meant.
      const distance = Math.hypot(x - clientX, y - clientY) + (node.matches(".ba-piece") ? 0 : 4);
      if (distance < best.distance) best = { distance, choice };
    }
    return best.choice;
  }

  /** Highlight the pieces and the landing mark of one offer, or else the selected pieces. */
  highlight(offer) {
    const origin = offer ? originOf(offer) : this.selected;
    const sights = [];
    for (const [node, { steps }] of this.#choices) {
      const isLanding = steps?.length === 1 && steps[0] === offer;
      const isChosen = node.matches(".ba-piece") ? node.dataset.movable === origin : isLanding;
      node.toggleAttribute("data-chosen", isChosen);
      if (isChosen && !node.matches(".ba-area")) sights.push(this.#sights(node));
    }
    for (const old of this.root.querySelectorAll(".ba-sights")) old.remove();
    this.root.querySelector("[data-targets]")?.append(...sights);
  }

  /** Four corners around a piece or a landing mark. No piece has that shape, whatever its colour. */
  #sights(node) {
    const reach = Number(this.root.querySelector("[data-board]").dataset.radius) + SIGHTS_GAP;
    const corner = (x, y) => `M${x / 2} ${y}H${x}V${y / 2}`;
    const d = [-reach, reach].map((x) => corner(x, -reach) + corner(x, reach)).join("");
    const place = { class: "ba-sights", transform: node.getAttribute("transform") };
    return shape("g", place, shape("path", { d }), shape("path", { d }));
  }

  #draw() {
    for (const node of this.#choices.keys())
      for (const name of ["data-movable", "data-chosen"]) node.removeAttribute(name);
    this.#choices = new Map();
    const offers = this.#offers;
    const origins = offers.map(originOf).filter(Boolean);
    // One tap is enough unless a piece has several steps, or may go on from its landing with a second.
    const needsChoosing = (origin) => {
      const own = offers.filter((offer) => originOf(offer) === origin);
      return own.length > 1 || own.some((offer) => offer.changes && offer.origin && offer.target);
    };
    const selects = origins.some(needsChoosing);
    const nodes = [];
    for (const origin of new Set(origins)) {
      const first = offers.find((offer) => originOf(offer) === origin);
      const own = needsChoosing(origin) && origin !== this.selected ? { origin } : { steps: [first] };
      nodes.push(...this.#origin(first, { ...own, hasArea: Boolean(first.origin) }));
    }
    const shown = offers.filter((offer) => !selects || ["", this.selected].includes(originOf(offer)));
    for (const steps of landings(shown)) nodes.push(...this.#landing(steps, !selects));
    // The other landings only show where a button would lead.
    for (const offer of offers.filter((each) => each.to && !shown.includes(each)))
      nodes.push(this.#mark({ steps: [offer], isQuiet: true }));
    this.root.querySelector("[data-targets]")?.replaceChildren(...nodes);
    this.highlight();
  }

  #origin(offer, choice) {
    for (const node of offer.pieces.map((key) => this.screen.board.piece(offer.seat, key))) {
      // A piece that is still on its way gets its glow at the next drawing.
      if (!node) continue;
      node.dataset.movable = originOf(offer);
      if (!offer.origin) node.parentNode.append(node);
      this.#choices.set(node, choice);
    }
    return this.#area(offer.origin, choice);
  }

  #landing(steps, isLabelled) {
    const { pieces, to, target: area } = steps.at(-1);
    const choice = { steps, hasArea: Boolean(area), isQuiet: Boolean(area) && !pieces.length };
    return [...(to ? [this.#mark(choice, isLabelled)] : []), ...this.#area(area, choice)];
  }

  #mark(choice, isLabelled) {
    const { steps, isQuiet } = choice;
    const { seat, pieces, to } = steps.at(-1);
    const { radius, upright } = this.root.querySelector("[data-board]").dataset;
    const [x, y] = to;
    const mark = shape("g", {
      class: "ba-target",
      transform: `translate(${x} ${y}) rotate(${upright})`,
      "data-action": steps.at(-1).action ?? "",
      "data-colour": this.screen.config.colours[seat] ?? "grey",
    });
    mark.toggleAttribute("data-quiet", isQuiet);
    mark.toggleAttribute("data-far", steps.length > 1);
    // On an occupied square the ring is wider and its number is moved aside, so that the piece shows.
    const spots = this.screen.drawn.spots.flatMap(Object.values);
    const isTaken = spots.some((spot) => spot && Math.hypot(spot[0] - x, spot[1] - y) < radius * 1.2);
    mark.toggleAttribute("data-taken", isTaken);
    const label = shape("text", isTaken ? { x: radius * 1.15, y: radius * -1.15 } : {});
    if (isLabelled) label.textContent = this.screen.board.piece(seat, pieces[0])?.textContent;
    // A filled ring with nothing in it could be taken for a pale piece.
    mark.toggleAttribute("data-hollow", !label.textContent.trim());
    mark.append(shape("circle", { r: Number(radius) + (isTaken ? 7 : 1) }), label);
    this.#choices.set(mark, choice);
    return mark;
  }

  #area(area, choice) {
    if (!area) return [];
    const [x, y, width, height] = area;
    const node = shape("rect", { class: "ba-area", x, y, width, height });
    // With no button in sight, the area itself shows where the focus or a hint is.
    node.toggleAttribute("data-outlined", Boolean(choice.steps?.[0].board_only));
    this.#choices.set(node, choice);
    return [node];
  }
}

/** The ways to each place that the offers reach, in one step or with the same piece in two. */
export function landings(offers) {
  const goesOn = (first, second) => first.target && `${second.origin}` === `${first.target}`;
  const far = offers.flatMap((first) =>
    (first.next ?? []).filter((second) => goesOn(first, second)).map((second) => [first, second]),
  );
  const placeOf = (steps) => `${originOf(steps[0])} ${steps.at(-1).target ?? steps.at(-1).to}`;
  // Where one of several ways moves a rival's piece in passing, the player has to choose the way.
  const disturbs = ([{ seat, motions }]) => motions.some((motion) => motion.seat !== seat);
  const isInDoubt = (steps) => {
    const alike = far.filter((other) => placeOf(other) === placeOf(steps));
    return alike.length > 1 && alike.some(disturbs);
  };
  const ways = new Map();
  for (const steps of [...offers.map((offer) => [offer]), ...far.filter((each) => !isInDoubt(each))])
    if (!ways.has(placeOf(steps))) ways.set(placeOf(steps), steps);
  return ways.values();
}
