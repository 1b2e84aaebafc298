// What standalone/data.json would hold for two players on a track of squares 0 to 7.

const GOAL = 7;

const rollFrom = (step, face) => {
  const to = Math.min(GOAL, step + face);
  const motions = [{ kind: "walk", piece: 0, path: [[to, 0]] }];
  return { to, wins: to === GOAL, motions, text: `{name} rolled ${face}.`, pause: 0.8 };
};

const steps = Array.from({ length: GOAL + 1 }, (_, step) => step);

export const gameData = (changes) => ({
  start: [0, 0],
  finishes: [],
  labels: ["Y", "A"],
  names: ["You", "A"],
  log_length: 3,
  squares: steps.map((step) => ({
    score: String(step),
    position: `Square ${step}`,
    bonds: [],
    places: [step, step],
    rolls: [1, 2, 3, 4, 5, 6].map((face) => rollFrom(step, face)),
  })),
  // Square 0 is off the board. Elsewhere there are spots for one piece, and for two.
  crowds: steps.map((x) => (x ? [[[x, 0]], [-1, 1].map((y) => [x, y])] : [[], []])),
  turns: [
    { stage: "playing", turn: 0, awaits: "roll" },
    { stage: "playing", turn: 1, awaits: null },
  ],
  wins: ["You win!", "A wins!"].map((status) => ({ stage: "over", turn: null, awaits: null, status })),
  pace: "normal",
  paces: { normal: 1, fast: 0.5 },
  ...changes,
});
