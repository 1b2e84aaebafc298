// One game, played by looking each roll up in the data that the server's rules wrote out.

export class Round {
  turn = 0;
  winner = null;
  after = 0;
  /** The seconds that a bot waits after the latest roll, at the normal pace. */
  pause = 0;
  #latest = { die: null, rolled: false, motions: [], log: [] };

  constructor(data) {
    this.data = data;
    this.steps = [...data.start];
    this.tallies = this.steps.map(() => ({ rolls: 0, sixes: 0 }));
  }

  roll(face) {
    const { squares, names, log_length: logLength } = this.data;
    const seat = this.turn;
    const name = names[seat];
    const { to, wins, motions, text, pause } = squares[this.steps[seat]].rolls[face - 1];
    const line = { number: ++this.after, seat, text: text.replaceAll("{name}", () => name) };
    this.#latest = {
      die: { seat, face, name },
      rolled: true,
      motions: motions.map((motion) => ({ ...motion, seat })),
      log: [...this.#latest.log, line].slice(-logLength),
    };
    this.steps[seat] = to;
    this.pause = pause;
    this.tallies[seat].rolls++;
    if (face === 6) this.tallies[seat].sixes++;
    if (wins) this.winner = seat;
    else this.turn = (seat + 1) % names.length;
  }

  /** An update as the server would send it, without its version and timing. */
  describe() {
    const { squares, crowds, labels, turns, wins } = this.data;
    const here = this.steps.map((step) => squares[step]);
    const places = here.map((square, seat) => square.places[seat]);
    const spots = places.map((place, seat) => {
      const crowd = [...places.keys()].filter((other) => places[other] === place);
      const spot = crowds[place][crowd.length - 1][crowd.indexOf(seat)];
      return spot ? { 0: [...spot, labels[seat]] } : {};
    });
    return {
      ...(this.winner === null ? turns[this.turn] : wins[this.winner]),
      ...this.#latest,
      after: this.after,
      spots,
      caption: "",
      scores: here.map((square) => square.score),
      bonds: here.map((square) => square.bonds),
      positions: here.map((square) => square.position),
    };
  }
}
