// Turns what a table shows into the events of docs/site-owners/embedding.md.

import { sleep } from "./lifecycle.js";

export const VERSION = 1;

/**
 * Returns an observer that calls `emit(name, detail, root)` once for each event. It may pass from a
 * table that has left the page to the one that resumes its match.
 */
export function watchForEvents(emit) {
  const tables = new WeakSet();
  let before = null;
  /** The match that was seen under way, until its end has been told. */
  let unended = null;

  const observe = (table, refusal) => {
    const { config } = table;
    const { stage, turn, awaits, after } = table.screen.shown;
    // Someone who has resigned has no seat, and is still told how the match ends.
    const heldSeats = config.seats.length ? config.seats : (config.former_seats ?? []);
    const tell = (name, more) =>
      emit(
        name,
        {
          version: VERSION,
          listing: config.listing,
          match: config.match ?? null,
          seats: config.seats,
          ...more,
        },
        table.root,
      );
    if (refusal?.code === "sign_in") tell("sign-in-wanted", { url: refusal.url ?? null });

    const isOwnTurn = stage === "playing" && config.seats.includes(turn);
    const was = before?.match === config.match ? before : null;
    const isFirst = !tables.has(table);
    tables.add(table);
    const hasToldTurn = isOwnTurn && !isFirst && was?.turn === turn && was.hasToldTurn;
    // A rematch may be under way by the time a slow browser arrives at it.
    const isRematch = !was && Boolean(before?.sequel) && before.sequel === config.urls.table;
    // With no dice there is no wait for seeds, so a game against bots starts as it opens.
    const isFresh = !was && config.solo && config.match && !config.commitment && !after;
    before = {
      match: config.match,
      sequel: config.urls.sequel,
      stage,
      turn,
      hasToldTurn: hasToldTurn || (isOwnTurn && Boolean(awaits)),
    };

    if (isFirst) tell("ready");
    if (!heldSeats.length) return;
    const wasWaiting = isRematch || isFresh || ["lobby", "seeding"].includes(was?.stage);
    if (stage === "playing" && wasWaiting && config.seats.length) tell("started");
    if (before.hasToldTurn && !hasToldTurn) tell("your-turn", { seat: turn });
    // A reserved table can end before it starts, when its other players do not come.
    if (stage === "playing" || (config.gets_result && stage !== "over")) unended = config.match;
    if (stage === "over" && unended === config.match && (isFirst || (was && was.stage !== "over"))) {
      resultOf(table).then((more) => {
        if (table.signal?.aborted) return;
        if (unended === config.match) unended = null;
        tell("finished", { seats: heldSeats, ...more });
      });
    }
  };
  return Object.assign(observe, { owesEnd: () => unended !== null });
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
