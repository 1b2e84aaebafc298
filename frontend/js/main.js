// A table in one of the arcade's pages, or in a host's.

import { withWayBackToInvite } from "./address.js";
import { followOptions } from "./board-options.js";
import { toHex } from "./dice/notes.js";
import { sha256 } from "./dice/sha256.js";
import { watchForEvents } from "./events.js";
import { defineElement } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { ServerLink } from "./net/link.js";
import { fetchPersonal } from "./net/personal.js";
import { keepForTab, recallForTab } from "./storage.js";
import { Table } from "./table.js";
import { Tag } from "./tag.js";
import { Regions, readConfig } from "./view/regions.js";

/** Unfinished matches whose tags have left the page. The next tag of the same listing takes one up. */
const parked = [];

defineElement("board-arcade-table", async (root, signal, isRestored) => {
  if (!root.querySelector("[data-config]")) return;
  // Turbo is about to replace its snapshot, whose table must not get into the address.
  if (document.documentElement.hasAttribute("data-turbo-preview")) return;
  const { source } = root.dataset;
  const config = readConfig(root);
  const { code, events = watchForEvents(emit) } = unpark(source, config.code) ?? config;
  let table = null;
  const result = keepResult(
    source ?? config.listing,
    () => table?.latest.stage === "over" && table.config,
    signal,
  );
  signal.addEventListener("abort", () => {
    const isDone = table?.latest.stage === "over" && !events.owesEnd();
    const last = table ? table.config.code : code;
    if (source && last && !isDone) parked.push({ source, code: last, events });
  });

  if (isRestored) forgetLastRun(root);
  const drawn = isRestored ? "" : root.dataset.shape;
  const http = new Http(signal, config.language);
  const tag = root.dataset.listing ? new Tag(root, http, withQuery(source, { table: "", drawn: "" })) : null;
  const url = source
    ? withQuery(source, { table: code ?? result?.code ?? tag?.bookmark.ownRoom ?? "", drawn })
    : isRestored && config.urls.part;
  let tapped = null;
  if (url) {
    const load = async () => (await tag?.invitedTable()) ?? http.getHtml(url);
    const answer = await fetchPersonal(root, signal, load);
    if (signal.aborted) return;
    if (!answer.html) return showRefused(root, config);
    const regions = new Regions(root);
    const fresh = regions.parse(answer.html);
    root.querySelector("[data-notice]").textContent = fresh.querySelector("[data-notice]").textContent;
    regions.swap(fresh, { redraws: isRestored || Boolean(readConfig(fresh).match) });
    ({ tapped } = answer);
  }
  table = new Table(root, ServerLink, [events], signal);
  table.loadedWith = table.config;
  if (tag) tag.attach(table);
  else if (source) table.on("submit", leadHome);
  else followOptions(table);
  if (result && !url && result.code !== config.code) table.link.fetchPart(result.part);
  // A tap on the opening position counts, unless the visitor's own match has taken its place.
  const buttons = [...root.querySelectorAll("[data-play] button, [data-friends] button")];
  if (tapped && !table.config.match) buttons.find((each) => each.textContent === tapped.textContent)?.click();
});

/**
 * A page that is loaded again shows no finished match. So one is noted as its page is left, as for
 * the replay, and returned if the visitor has come back with Back or Forward.
 */
function keepResult(name, finished, signal) {
  // The page's address may hold a name or a secret, so only its digest is stored.
  const page = () => toHex(sha256(new TextEncoder().encode(location.pathname + location.search)));
  const key = () => `result:${name} ${page()}`;
  const kept = recallForTab(key());
  keepForTab(key(), null);
  const note = () => {
    const { code, urls } = finished() || {};
    if (code) keepForTab(key(), { code, part: urls.part });
  };
  addEventListener("pagehide", note, { signal, capture: true });
  return performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? kept : null;
}

/** A page with {% arcade_table %} shows that table again after a reload, so a new one opens at the home. */
function leadHome({ target: form }) {
  if (form.matches("[data-friends]")) form.action = new URL("?home", form.action);
}

/** A snapshot's own code may be out of date, so any parked match comes before it. */
function unpark(source, ownCode) {
  const waiting = parked.filter((each) => each.source === source);
  const match = waiting.find((each) => each.code === ownCode) ?? waiting[0];
  return match && parked.splice(parked.indexOf(match), 1)[0];
}

function forgetLastRun(root) {
  for (const name of ["stage", "connection", "plain"]) delete root.dataset[name];
  const notice = root.querySelector("[data-notice]");
  notice.textContent = "";
  delete notice.dataset.stays;
}

/** An opening position stays, and leads to the game's page. A match may be that of someone who signed out. */
function showRefused(root, { match, text }) {
  if (match) root.replaceChildren(text.expired);
}

/** Unless the tag has arguments, the page's own query may choose the opening position, as `?players=2` does. */
function withQuery(source, fields) {
  const [path, chosen] = source.split("?");
  const query = new URLSearchParams(chosen ?? location.search);
  for (const [name, value] of Object.entries(fields)) query.set(name, value);
  return `${path}?${query}`;
}

function emit(name, detail, root) {
  if (name === "sign-in-wanted" && detail.url) detail.url = withWayBackToInvite(detail.url);
  const event = new CustomEvent(`board-arcade:${name}`, { detail, bubbles: true, cancelable: true });
  if (root.dispatchEvent(event) && name === "sign-in-wanted" && detail.url) location.assign(detail.url);
}
