// One game, played by looking each roll up in the data that the server's rules wrote out.

export class Round {
  turn = 0;
  winner = null;
  /** The seats that have finished, in order. */
  finished = [];
  after = 0;
  lines = [];
  /** The seconds that a bot waits after the latest roll, at the normal pace. */
  pause = 0;
  #latest = { die: null, rolled: false, motions: [], log: [] };

  constructor(data) {
    this.data = data;
    this.steps = [...data.start];
    this.tallies = this.steps.map(() => ({ rolls: 0, sixes: 0 }));
  }

  roll(face) {
    const { squares, names, finishes, log_length: logLength } = this.data;
    const seat = this.turn;
    const name = names[seat];
    const { to, wins, again, motions, text, pause } = squares[this.steps[seat]].rolls[face - 1];
    const finish = wins && finishes[this.finished.length];
    const words = finish ? `${text} ${finish.text}` : text;
    const line = { number: ++this.after, seat, text: words.replaceAll("{name}", () => name) };
    this.lines.push(line);
    this.#latest = {
      die: { seat, face, name },
      rolled: true,
      motions: motions.map((motion) => ({ ...motion, seat })),
      log: this.lines.slice(-logLength),
    };
    this.steps[seat] = to;
    this.pause = pause;
    this.tallies[seat].rolls++;
    if (face === 6) this.tallies[seat].sixes++;
    if (wins) this.finished.push(seat);
    // `finishes` has an entry for each place that is played for, or none if only the winner counts.
    if (wins && this.finished.length >= finishes.length) [this.winner] = this.finished;
    else if (!again) this.#passTurn();
  }

  #passTurn() {
    do this.turn = (this.turn + 1) % this.steps.length;
    while (this.finished.includes(this.turn));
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
    const orPlace = (words, seat) => this.data.finishes[this.finished.indexOf(seat)]?.score ?? words;
    return {
      ...(this.winner === null ? turns[this.turn] : wins[this.winner]),
      ...this.#latest,
      after: this.after,
      spots: [...spots, {}],
      caption: "",
      lettering: {},
      scores: here.map((square) => square.score).map(orPlace),
      bonds: here.map((square) => square.bonds),
      positions: here.map((square) => square.position).map(orPlace),
    };
  }
}
