// What only a room needs: calling a player back to a hidden tab, its start, countdowns and rematch.

import { countdown } from "./clock.js";
import { watchStart } from "./in-view.js";
import { showLocalTimes } from "./local-times.js";
import { watchMissed } from "./missed.js";
import { showTitle } from "./title.js";

export function watchRoom(table) {
  table.observers.push(watchArrivals(table), watchFirstTurn(table), watchCountdown(table), watchNews(table));
  const localTimes = ({ root, config }) => showLocalTimes(root, config.language);
  for (const observer of [localTimes, watchAgreement(), watchStart(), watchMissed(table)]) {
    table.observers.push(observer);
    observer(table);
  }
}

/** Only a request can open a table, so the pages of those who accepted ask for it. Each asks once. */
function watchAgreement() {
  let asked = "";
  return ({ root, config, link }) => {
    if (!root.querySelector("[data-agreed]")) return;
    const state = `${config.match} ${config.update.revision}`;
    if (state === asked) return;
    asked = state;
    link.submit({ do: "rematch" });
  };
}

function watchArrivals(table) {
  let before = table.config;
  const showNews = (text) => {
    table.tabNews = text;
    showTitle(table);
  };
  document.addEventListener("visibilitychange", () => showNews(""), { signal: table.signal });
  return ({ config, screen }) => {
    const isNew = (person) => !before.arrivals?.includes(person);
    if (document.hidden && config.match === before.match && config.arrivals?.some(isNew)) {
      screen.playSound("enter");
      showNews(config.text.arrival);
    } else if (!config.arrivals?.length) showNews("");
    before = config;
  };
}

/** Every later turn follows a play, and the screen sounds it. */
function watchFirstTurn(table) {
  const firstTurnOf = ({ config, screen: { shown } }) => {
    const isFirst = !config.solo && shown.stage === "playing" && shown.after === 0;
    return isFirst && shown.awaits && config.seats.includes(shown.turn) ? config.match : null;
  };
  let sounded = firstTurnOf(table);
  return () => {
    const match = firstTurnOf(table);
    if (!match || match === sounded) return;
    sounded = match;
    table.screen.playSound("turn");
  };
}

/** News that no longer holds leaves the screen at once, since it may name someone. */
function watchNews({ config: { news }, notice }) {
  return ({ config }) => {
    if (news && news !== config.news && notice.line.textContent === news) notice.flash("");
    ({ news } = config);
  };
}

function watchCountdown({ root, signal }) {
  let line, endsAt, timer;
  const draw = () => {
    line.querySelector("b").textContent = countdown((endsAt - performance.now()) / 1000);
  };
  const follow = () => {
    const shown = root.querySelector("[data-seconds]");
    if (shown === line) return;
    clearInterval(timer);
    line = shown;
    if (!line) return;
    endsAt = performance.now() + line.dataset.seconds * 1000;
    timer = setInterval(draw, 500);
  };
  signal.addEventListener("abort", () => clearInterval(timer));
  follow();
  return follow;
}
