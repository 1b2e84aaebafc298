// Sparks and confetti. Nothing waits for them, and they remove themselves.

import { frame, shape } from "./board.js";

const STAR = "M0-9 2.6-2.6 9 0 2.6 2.6 0 9-2.6 2.6-9 0-2.6-2.6Z";
const SHARD = "M-6-4 10 0-6 4Z";
const DROP = "M-4 0a4 4 0 1 0 8 0 4 4 0 1 0-8 0Z";
const BURSTS = {
  climb: { d: STAR, count: 8, reach: 58, colour: "yellow" },
  slide: { d: DROP, count: 9, reach: 44, colour: "red" },
  captured: { d: SHARD, count: 12, reach: 66 },
  arrive: { d: STAR, count: 14, reach: 105 },
};
const BURST_MS = 700;
const CONFETTI = { count: 70, ms: 2400, colours: ["red", "yellow", "green", "blue", "purple"] };

export class Effects {
  constructor(root) {
    this.root = root;
  }

  burst(kind, [x, y], seatColour) {
    if (!BURSTS[kind]) return;
    const { d, count, reach, colour = seatColour } = BURSTS[kind];
    const options = { duration: BURST_MS, easing: "cubic-bezier(0.1, 0.7, 0.4, 1)" };
    const wave = shape("circle", { class: "ba-wave", r: reach * 0.7, "data-colour": colour });
    this.#fly(wave, [frame([x, y], 0.2), { ...frame([x, y]), opacity: 0 }], options);
    for (let index = 0; index < count; index++) {
      const degrees = (360 * index) / count;
      const [angle, far] = [(degrees * Math.PI) / 180, reach * (index % 2 ? 0.75 : 1)];
      const end = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
      const frames = [
        frame([x, y], 0.6, degrees),
        { opacity: 1, offset: 0.85 },
        { ...frame(end, 1.4, degrees), opacity: 0 },
      ];
      this.#fly(shape("path", { d, "data-colour": colour }), frames, options);
    }
  }

  confetti() {
    const { count, ms, colours } = CONFETTI;
    const { width, height } = this.root.querySelector("[data-board]").viewBox.baseVal;
    for (let index = 0; index < count; index++) {
      // Towards the edges, since the result will cover the middle.
      const [angle, far] = [Math.random() * 2 * Math.PI, 0.34 + Math.random() * 0.16];
      const end = [width * (0.5 + far * Math.cos(angle)), height * (0.5 + far * Math.sin(angle))];
      const frames = [
        frame([width / 2, height / 2], 0.3),
        { opacity: 1, offset: 0.9 },
        { ...frame(end, 1.5, Math.random() * 900), opacity: 0 },
      ];
      const scrap = shape("path", {
        d: index % 3 ? "M-7-3H7V3H-7Z" : STAR,
        "data-colour": colours[index % colours.length],
      });
      this.#fly(scrap, frames, {
        duration: ms,
        delay: index * 8,
        easing: "cubic-bezier(0.1, 0.8, 0.4, 1)",
        fill: "backwards",
      });
    }
  }

  #fly(node, frames, options) {
    this.root.querySelector("[data-effects]").append(node);
    node.animate(frames, options).onfinish = () => node.remove();
  }
}
