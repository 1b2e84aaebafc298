// A leaderboard or a cup inside a frame follows its page's theme and language. On an arcade that lets
// no guest in, it comes empty, and is fetched as the user for whom the page vouches.

import { Http } from "../net/http.js";
import { keepCurrent, keepRounds } from "../cup-rounds.js";
import { showLocalTimes } from "../view/local-times.js";
import { showOnly, showTheme } from "./appearance.js";
import { SignInWanted } from "./members.js";
import { Parent } from "./parent.js";
import { askToEnter } from "./visit.js";

const frame = JSON.parse(document.querySelector("[data-frame] script").textContent);
const isShut = () => Boolean(document.querySelector("[data-shows=members_only]"));
const needsUser = isShut();
let shownFor = needsUser ? null : " ";
let showing = Promise.resolve();

const page = new Parent(frame, {
  onSettings({ theme, language = "", token = "" }) {
    showTheme(theme);
    if (page.isListening) page.reportHeight();
    showing = showing.then(() => show(language, needsUser ? token : "")).catch(() => {});
  },
  onScroll() {},
});
const signIn = new SignInWanted(page, frame.listing);

showLocalTimes(document, document.documentElement.lang);
let isKeptCurrent = false;
followCup();

/** On an arcade that lets no guest in, the cup is there only once the page has vouched. */
function followCup() {
  if (isKeptCurrent || !document.querySelector("[data-refresh]")) return;
  isKeptCurrent = true;
  const refresh = () => fetchAgain(document.documentElement.lang);
  keepCurrent(document, () => (showing = showing.then(refresh).catch(() => {})));
}

async function show(language, voucher) {
  const viewer = `${language} ${voucher}`;
  if (viewer !== shownFor) {
    const { problem } = needsUser ? await askToEnter(frame.enter, { voucher }) : {};
    await fetchAgain(language);
    document.querySelector("[data-problem]")?.replaceChildren(problem ?? "");
    showOnly("members_only");
    shownFor = viewer;
  }
  signIn.want(isShut());
  followCup();
}

async function fetchAgain(language) {
  const html = await new Http(undefined, encodeURIComponent(language)).getHtml(location.href);
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const { lang, dir } = fresh.documentElement;
  Object.assign(document.documentElement, { lang, dir });
  document.title = fresh.title;
  const main = document.querySelector("main");
  keepRounds(main, () => main.replaceChildren(...fresh.querySelector("main").children));
  showLocalTimes(main, lang);
}
