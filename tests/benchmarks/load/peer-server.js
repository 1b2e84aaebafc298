// The peer: a race game on boardgame.io, as cheap as one can make it. Its rules are a toy, and its
// games never end. Usage: node peer-server.js PORT [FOLDER], where a folder picks the file store.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { FlatFile, Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const YARD = -1;
const LAST_RING_STEP = 50;
const HOME = 56;

const seatOf = (piece) => Math.floor(piece / 4);
const squareOf = (piece, step) =>
  step >= 0 && step <= LAST_RING_STEP ? (13 * seatOf(piece) + step) % 52 : null;

function advance({ G, playerID, random }, choice) {
  if (![0, 1, 2, 3].includes(choice)) return INVALID_MOVE;
  const mover = 4 * Number(playerID) + choice;
  G.die = random.D6();
  const reached = G.pieces[mover] + G.die;
  G.pieces[mover] = reached > HOME ? YARD : reached;

  const landing = squareOf(mover, G.pieces[mover]);
  if (landing === null) return;
  G.pieces.forEach((step, piece) => {
    if (seatOf(piece) !== seatOf(mover) && squareOf(piece, step) === landing) G.pieces[piece] = YARD;
  });
}

const race = {
  name: "race",
  disableUndo: true,
  setup: () => ({ die: 0, pieces: new Array(16).fill(YARD) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { advance },
};

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;
Server({ games: [race], origins: [], db }).run({ port: { host: "127.0.0.1", port: Number(port) } });
