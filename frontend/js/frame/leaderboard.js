// A leaderboard inside a frame follows its page's theme and language.

import { Http } from "../net/http.js";
import { showTheme } from "./appearance.js";
import { Parent } from "./parent.js";

const frame = JSON.parse(document.querySelector("[data-frame] script").textContent);
let isReporting = false;
let wanted = "";

const page = new Parent(frame, {
  onSettings({ theme, language = "" }) {
    showTheme(theme);
    if (language !== wanted) showIn(language).catch(() => {});
    if (page.isListening && !isReporting) page.reportHeight();
    isReporting = page.isListening;
  },
  onScroll() {},
});

async function showIn(language) {
  wanted = language;
  const html = await new Http(undefined, encodeURIComponent(language)).getHtml(location.href);
  if (language !== wanted) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const { lang, dir } = fresh.documentElement;
  Object.assign(document.documentElement, { lang, dir });
  document.title = fresh.title;
  document.querySelector("main").replaceChildren(...fresh.querySelector("main").children);
}
