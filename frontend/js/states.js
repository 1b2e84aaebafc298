// Turns the server's messages into whole states. docs/contributors/protocol.md describes both.

const LOG_LINES = 4;
/** A message of plays leaves out whichever of these are empty. */
const NOTHING_NEXT = { awaits: null, moves: [], clock: [], no_clock: "", wait: 0, reactions: [] };

/**
 * The states to which `message` leads from `known`: one for each play that is news, or else just
 * one. Those of a run have the `pause` that comes before them. Null if a message has been missed.
 */
export function statesAfter(known, { type, since, plays = [], ...next }) {
  const isWhole = type !== "plays";
  if (!isWhole && since > known.version) return null;
  const count = next.after - known.after;
  // A lobby's board is only a preview, which the plays may not fit.
  const news = count > 0 && count <= plays.length && known.stage !== "lobby" ? plays.slice(-count) : [];

  let state = known;
  const states = news.map((play, index) => {
    // A deal is nobody's turn, and what ended the last hand is worth reading meanwhile.
    const { seat, deals } = news[index + 1] ?? {};
    const pending = deals ? { turn: null, status: play.text } : { turn: seat, status: known.turns[seat] };
    state = { ...afterPlay(state, play), ...NOTHING_NEXT, ...pending };
    return { ...state, stage: "playing", pause: play.pause };
  });
  const last = isWhole ? next : { ...state, ...NOTHING_NEXT, reserves: [], ...next };
  return [...states.slice(0, -1), { ...last, pause: news.at(-1)?.pause }];
}

function afterPlay(state, play) {
  const { seat, text, joins, die = state.die, motions = [], caption = state.caption } = play;
  const after = state.after + 1;
  const log = [...(joins ? state.log.slice(0, -1) : state.log), { number: after, seat, text }];
  const bySeat = (part) => state[part].map((old, each) => play[part]?.[each] ?? old);
  return {
    ...state,
    after,
    die,
    rolled: "die" in play,
    motions,
    log: log.slice(-LOG_LINES),
    caption,
    lettering: withSpots(state.lettering, play.lettering),
    spots: state.spots.map((own, each) => withSpots(own, play.spots?.[each])),
    bonds: bySeat("bonds"),
    scores: bySeat("scores"),
    positions: bySeat("positions"),
  };
}

/** One seat's spots, or the lettering, with `changes`, in which null means that one has gone. */
export function withSpots(own, changes) {
  if (!changes) return own;
  return Object.fromEntries(Object.entries({ ...own, ...changes }).filter(([, spot]) => spot));
}
