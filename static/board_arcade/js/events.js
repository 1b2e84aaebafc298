// Turns what a table shows into the events of docs/embedding.md.

import { sleep } from "./lifecycle.js";

const VERSION = 1;

/** Returns an observer for one element's tables, which calls `emit(name, detail)` once for each event. */
export function watchForEvents(emit) {
  let before = null;

  return (table, refusal) => {
    const { config } = table;
    const { stage, turn, awaits } = table.screen.shown;
    const tell = (name, more) =>
      emit(name, {
        version: VERSION,
        listing: config.listing,
        match: config.match ?? null,
        seats: config.seats,
        ...more,
      });
    if (refusal?.code === "sign_in") tell("sign-in-wanted", { url: refusal.url ?? null });

    const isOwnTurn = stage === "playing" && config.seats.includes(turn);
    const was = before?.match === config.match ? before : null;
    const isFirst = before?.table !== table;
    const hasToldTurn = isOwnTurn && !isFirst && was?.turn === turn && was.hasToldTurn;
    // A rematch may be under way by the time a slow browser arrives at it.
    const isRematch = !was && Boolean(before?.sequel) && before.sequel === config.urls.table;
    before = {
      table,
      match: config.match,
      sequel: config.urls.sequel,
      stage,
      turn,
      hasToldTurn: hasToldTurn || (isOwnTurn && Boolean(awaits)),
    };

    if (isFirst) tell("ready");
    if (!config.seats.length) return;
    if (stage === "playing" && (isRematch || ["lobby", "seeding"].includes(was?.stage))) tell("started");
    if (before.hasToldTurn && !hasToldTurn) tell("your-turn", { seat: turn });
    if (stage === "over" && was?.stage === "playing") resultOf(table).then((more) => tell("finished", more));
  };
}

/** Fetches the signed result, with a few more tries if the request fails. */
async function resultOf({ config, http, signal }) {
  for (const seconds of [0, 1, 3, 10]) {
    await sleep(seconds * 1000, signal);
    const answer = await http.getJson(config.urls.result).catch(() => null);
    if (answer?.signed) return answer;
  }
  return { result: null, signed: null };
}
