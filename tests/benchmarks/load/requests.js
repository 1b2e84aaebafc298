// The pages and polls that the `pages` scenario compares. Each gives the next request of its kind.

import { Browser } from "./browsing.js";

function asPlayer(port, session) {
  const browser = new Browser(port);
  browser.cookies.set("sessionid", session).set("csrftoken", "x".repeat(32));
  return browser;
}

/** Takes the tables in turn, so that each is asked about as often as its own page would ask. */
export function requester(port, { path, tables, polls }) {
  const visitors = tables?.map((table) => [asPlayer(port, table.sessions[0]), table]) ?? [
    [new Browser(port)],
  ];
  let count = 0;
  return async () => {
    const [browser, table] = visitors[count++ % visitors.length];
    if (!polls) return browser.fetch(path ?? `/tables/${table.code}/`);
    const fields = { do: "poll", version: table.version, seen: table.after };
    const answer = await browser.fetch(`/tables/${table.code}/act/`, fields, "application/json");
    const { update } = JSON.parse(answer);
    if (update) Object.assign(table, { version: update.version, after: update.after });
  };
}
