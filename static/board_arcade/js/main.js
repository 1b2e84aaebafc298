// A table in one of the arcade's pages, or in a host's.

import { watchForEvents } from "./events.js";
import { defineElement } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { ServerLink } from "./net/link.js";
import { fetchPersonal } from "./net/personal.js";
import { Table } from "./table.js";
import { Regions, readConfig } from "./view/regions.js";

/** The codes of unfinished matches whose tags have left the page, for the next tag of that listing. */
const parked = new Map();
const watchers = new WeakMap();

defineElement("board-arcade-table", async (root, signal, isRestored) => {
  const { source, shape } = root.dataset;
  const config = readConfig(root);
  const code = config.code ?? parked.get(source);
  let table = null;
  parked.delete(source);
  signal.addEventListener("abort", () => {
    const unfinished = table ? table.latest.stage !== "over" && table.config.code : code;
    if (source && unfinished) parked.set(source, unfinished);
  });

  if (isRestored) forgetLastRun(root);
  const url = source
    ? withQuery(source, { table: code ?? "", drawn: isRestored ? "" : shape })
    : isRestored && config.urls.part;
  if (url) {
    const letFormsWork = () => root.toggleAttribute("data-plain", true);
    const html = await fetchPersonal(new Http(signal, config.language), url, letFormsWork);
    if (!html || signal.aborted) return;
    delete root.dataset.plain;
    const regions = new Regions(root);
    const fresh = regions.parse(html);
    regions.swap(fresh, { redraws: isRestored || Boolean(readConfig(fresh).match) });
  }
  if (!watchers.has(root)) watchers.set(root, watchForEvents(emit.bind(root)));
  table = new Table(root, ServerLink, [watchers.get(root)], signal);
});

function forgetLastRun(root) {
  for (const name of ["stage", "connection", "plain"]) delete root.dataset[name];
  root.querySelector("[data-notice]").textContent = "";
}

/** The page's own query may choose the opening position, as `?players=2` does. */
function withQuery(source, fields) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(fields)) query.set(name, value);
  return `${source}?${query}`;
}

function emit(name, detail) {
  const event = new CustomEvent(`board-arcade:${name}`, { detail, bubbles: true, cancelable: true });
  if (this.dispatchEvent(event) && name === "sign-in-wanted") location.assign(detail.url);
}
