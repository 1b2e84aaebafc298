// A table inside a frame. It never navigates, since no other page of the arcade may be framed.

import { watchForEvents } from "../events.js";
import { sleep } from "../lifecycle.js";
import { Http, endsVisit, headers } from "../net/http.js";
import { ServerLink } from "../net/link.js";
import { forget, keep, recall, storeInParent } from "../storage.js";
import { Table } from "../table.js";
import { readConfig } from "../view/regions.js";
import { showTheme, speak } from "./appearance.js";
import { Parent } from "./parent.js";
import { Visit } from "./visit.js";

const RETRY_MS = 3000;
const CODE_LENGTH = 10;

const frame = JSON.parse(document.querySelector("[data-frame] script").textContent);
const root = document.querySelector("[data-table]");
const gate = document.querySelector("[data-gate]");
const problem = document.querySelector("[data-problem]");
const roomKey = `room:${frame.key}`;
const http = new Http();
const visit = new Visit(frame.enter, frame.key);
const events = watchForEvents((name, detail) => page.tell("event", { name, detail }));

let table = null;
let isReporting = false;
let hasContact = false;
let shownFor = null;
let applying = Promise.resolve();

gate.toggleAttribute("inert", true);

const page = new Parent(frame, {
  onSettings(settings) {
    showAsAsked(settings);
    applying = applying.then(() => applyWithRetries(settings));
  },
  onScroll: (pixels) => document.body.style.setProperty("--ba-scrolled", `${pixels}px`),
});

function showAsAsked({ theme, muted, height }) {
  showTheme(theme);
  if (muted === undefined) delete root.dataset.muted;
  else root.dataset.muted = muted;
  // The frame's own height follows its content, so the board is fitted to the page's instead.
  if (height) document.body.style.setProperty("--ba-screen", `${height}px`);
}

async function applyWithRetries(settings) {
  for (;;) {
    try {
      return await apply(settings);
    } catch (error) {
      if (error.status === 404) return showAvailable(false);
      problem.textContent =
        error.refusal?.message ?? document.querySelector("[data-words=offline]").textContent;
      if (endsVisit(error.refusal)) return;
      await sleep(RETRY_MS);
    }
  }
}

async function apply(settings) {
  // The page may have answered since, but only its own settings bring what it has kept.
  const isFromPage = Boolean(settings.memory);
  const isFirstContact = isFromPage && !hasContact;
  if (isFirstContact) storeInParent(settings.memory, (key, value) => page.tell("keep", { key, value }));
  await speak(frame.words, settings.language);
  headers["X-Arcade-Invite"] = settings.invite ? `${settings.invite}#arcade=${frame.listing}:` : "";
  await visit.enter(settings.token, { anew: isFirstContact && !table?.config.match });

  const invited = frame.slugs.includes(settings.invited?.listing) ? settings.invited.code : null;
  const viewer = `${headers["X-Arcade-Token"]} ${settings.language} ${isFromPage}`;
  if (invited || viewer !== shownFor) {
    const named = invited ?? (table ? null : frame.code);
    const isFound = await load(named ?? table?.config.code ?? recall(roomKey));
    if (named) document.querySelector("[data-lost-invite]").hidden = isFound;
  }
  shownFor = viewer;
  problem.textContent = visit.problem;
  gate.removeAttribute("inert");
  if (invited) page.tell("arrived");
  if (isFromPage) startReporting();
  hasContact = isFromPage;
}

/** `open` for the page, and not for a tap. A match that it finds under way has not just started. */
async function load(code) {
  if (table) table.loadedWith = null;
  try {
    return await open(code);
  } finally {
    if (table) table.loadedWith = table.config;
  }
}

/** Show the table with this code and return true, or else show the listing's own game. */
async function open(code) {
  const named = code && (await htmlUnlessGone(frame.tables.replace("{code}", code)));
  const html = named || (await htmlUnlessGone(frame.start + location.search));
  showAvailable(Boolean(html));
  if (html) {
    table ??= Object.assign(new Table(root, ServerLink, [rememberRoom]), { page });
    table.adopt(html);
  }
  return Boolean(named);
}

function showAvailable(isAvailable) {
  gate.hidden = !isAvailable;
  document.querySelector("[data-unavailable]").hidden = isAvailable;
  if (!isAvailable) table?.link.stop();
}

function htmlUnlessGone(url) {
  return http.getHtml(url).catch((error) => {
    if (error.status !== 404 && !["damaged", "game_failed"].includes(error.refusal?.code)) throw error;
    return null;
  });
}

function startReporting() {
  if (!table || isReporting) return;
  isReporting = true;
  table.observers.push(events);
  events(table);
  page.reportHeight();
}

function rememberRoom({ config, latest }) {
  // A frame that is for one table leaves the room of the listing's other frames alone.
  if (frame.code) return;
  const code = config.match && !config.solo && latest.stage !== "over" ? config.code : undefined;
  if (code === recall(roomKey) || !table) return;
  if (code) keep(roomKey, code);
  else forget(roomKey);
}

document.querySelector("[data-code-form]").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!table) return;
  const form = event.target;
  const code = form.elements.code.value.replace(/.*(:|\/tables\/)|[^0-9a-z]/gi, "").toUpperCase();
  try {
    const html = code.length === CODE_LENGTH && (await htmlUnlessGone(frame.tables.replace("{code}", code)));
    // As with an invite link, the frame shows only tables of its own listing.
    const isOurs = Boolean(html) && frame.slugs.includes(readConfig(table.regions.parse(html)).listing);
    document.querySelector("[data-lost-invite]").hidden = isOurs;
    if (!isOurs) return document.querySelector("[data-lost-invite]").scrollIntoView({ block: "nearest" });
    table.adopt(html);
    form.reset();
    form.parentElement.open = false;
    root.scrollIntoView({ block: "start" });
  } catch (error) {
    table.onRefusal(error.refusal ?? { code: "failed", message: table.config.text.failed });
  }
});

root.addEventListener("submit", (event) => {
  // Older browsers ignore `inert`, and a post without a token would leave the frame on an error.
  if (!table) return event.preventDefault();
  if (!event.target.matches("[data-friends]")) return;
  event.preventDefault();
  table.openTable(frame.room, new FormData(event.target));
});

root.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const goesTo = event.target.closest("[data-back], [data-go-to]");
  if (goesTo) {
    event.preventDefault();
    open(goesTo.dataset.goTo).catch(() =>
      table.onRefusal({ code: "failed", message: table.config.text.failed }),
    );
  } else if (link?.matches("[data-sign-in]")) {
    // Only a frame of the arcade's own site has this link. Signing in must lead back to its page.
    const url = new URL(link.href);
    url.searchParams.set("next", parent.location.pathname + parent.location.search);
    parent.location.assign(url);
  } else if (link && link.pathname === table?.config.urls.sequel) {
    event.preventDefault();
    table.link.fetchPart(table.config.urls.sequel_part);
  } else if (link && !link.hasAttribute("download")) {
    link.target = "_blank";
  }
});
