// A table inside a frame, which follows the settings that its page sends.

import { watchForEvents } from "../events.js";
import { sleep } from "../lifecycle.js";
import { endsVisit, headers } from "../net/http.js";
import { storeInParent } from "../storage.js";
import { sentence, showOnly, showTheme, speak } from "./appearance.js";
import { answerCodeForm } from "./code-form.js";
import { followOnce, inviteStart, referredInvite } from "./invites.js";
import { LastTable, asShown } from "./last-table.js";
import { SignInWanted } from "./members.js";
import { Parent } from "./parent.js";
import { Stage } from "./stage.js";
import { neverNavigate } from "./staying.js";
import { Visit } from "./visit.js";

const RETRY_MS = 3000;

const frame = JSON.parse(document.querySelector("[data-frame] script").textContent);
const gate = document.querySelector("[data-gate]");
const problem = document.querySelector("[data-problem]");

let isReporting = false;
let hasContact = false;
let shownFor = null;
let applying = Promise.resolve();

// Without its origin, a frame can neither read the arcade's answers nor be heard by its page.
const isSandboxed = origin === "null";

const page = new Parent(frame, {
  onSettings(settings) {
    if (isSandboxed) return;
    showAsAsked(settings);
    applying = applying.then(() => applyWithRetries(settings));
  },
  onScroll: (pixels) => document.body.style.setProperty("--ba-scrolled", `${pixels}px`),
});
const visit = new Visit(frame);
const lastTable = new LastTable(frame);
const stage = new Stage(frame, page, [lastTable.note]);
const signIn = new SignInWanted(page, frame.listing);
const events = watchForEvents((name, detail) => page.tell("event", { name, detail }));

gate.toggleAttribute("inert", true);
if (isSandboxed) showOnly("sandboxed");
neverNavigate(stage);
answerCodeForm(stage, frame.slugs);
addEventListener("click", noteTap, { capture: true });

/** Without embed.js, only a tap tells which part of the frame is on the screen, for a dialog to open there. */
function noteTap({ target }) {
  const control = target.closest?.("a, button");
  if (control && !control.closest("dialog"))
    document.body.style.setProperty("--ba-tapped", `${control.getBoundingClientRect().top}px`);
}

function showAsAsked({ theme, muted, height }) {
  showTheme(theme);
  if (muted === undefined) delete stage.root.dataset.muted;
  else stage.root.dataset.muted = muted;
  // The frame's own height follows its content, so the board is fitted to the page's instead.
  if (height) document.body.style.setProperty("--ba-screen", `${height}px`);
}

async function applyWithRetries(settings) {
  for (;;) {
    try {
      return await apply(settings);
    } catch (error) {
      if (error.status === 404) return stage.close("unavailable");
      problem.textContent = error.refusal?.message ?? sentence("offline");
      if (endsVisit(error.refusal)) return;
      await sleep(RETRY_MS);
    }
  }
}

async function apply(settings) {
  // The page may have answered since, but only its own settings bring what it has kept.
  const isFromPage = Boolean(settings.memory);
  const isFirstContact = isFromPage && !hasContact;
  if (isFirstContact)
    storeInParent(settings.memory, (key, value, isForTab) => page.tell("keep", { key, value, isForTab }));
  await speak(frame.words, settings.language);
  headers["X-Arcade-Invite"] = inviteStart(frame, settings);
  await visit.enter(settings.token, { anew: isFirstContact && !stage.table?.config.match });

  const invite = isFromPage ? settings.invited : referredInvite();
  const invited = frame.slugs.includes(invite?.listing) ? invite.code : null;
  const viewer = `${Object.values(headers)} ${isFromPage}`;
  // An invite waits in the page's address until its visitor has signed in.
  if ((invited && !signIn.isWanted) || viewer !== shownFor) {
    const isLetIn = await loadTable(invited);
    signIn.want(!isLetIn);
    if (invited && isLetIn) isFromPage ? page.tell("arrived") : followOnce(invited);
  }
  shownFor = viewer;
  problem.textContent = visit.problem;
  gate.removeAttribute("inert");
  if (isFromPage) startReporting();
  hasContact = isFromPage;
}

/** Returns false if the arcade lets no guest in. */
async function loadTable(invited) {
  const { table } = stage;
  const named = invited ?? (table ? null : frame.code);
  try {
    const isFound = await stage.load(named ? { named } : tableToKeep());
    if (named) document.querySelector("[data-lost-invite]").hidden = isFound;
    return true;
  } catch (error) {
    if (error.refusal?.code !== "sign_in") throw error;
    stage.close("members_only");
    return false;
  }
}

/** The table that stays on show when the frame is loaded again, or its visitor or language changes. */
function tableToKeep() {
  const { config } = stage.table ?? {};
  if (!config?.code) return lastTable.wanted(visit.earlierMatch);
  return frame.code ? { named: config.code } : asShown(config);
}

function startReporting() {
  const { table } = stage;
  if (table || signIn.isWanted) page.reportHeight();
  if (!table || isReporting) return;
  isReporting = true;
  table.observers.push(events);
  events(table);
}
