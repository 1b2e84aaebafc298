import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { configWith, showTable, stateWith } from "../support/page.js";
import { Notice } from "#script/view/notice.js";
import { watchRoom } from "#script/view/room.js";
import { watchTitle } from "#script/view/title.js";
import { advance, useFakeTime } from "../support/time.js";

useFakeTime();

let table, sounds;

function setHidden(value) {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

function change(config, state) {
  table.config = { ...table.config, ...config };
  table.screen.shown = { ...table.screen.shown, ...state };
  for (const observer of table.observers) observer(table);
}

beforeEach(() => {
  const config = configWith({ arrivals: [5], text: { arrival: "Someone joined", your_turn: "Your turn" } });
  const [root, { signal }] = [showTable(config, { start: "" }), new AbortController()];
  sounds = [];
  const screen = { shown: stateWith({ stage: "lobby" }), playSound: (name) => sounds.push(name) };
  table = { root, signal, config, screen, notice: new Notice(root, signal) };
  table.observers = [];
  document.title = "Ludo";
  watchTitle(table);
  watchRoom(table);
});

test("a newcomer sounds in a hidden tab, and stays in its title until it is seen", () => {
  change({ arrivals: [5, 7] });
  setHidden(true);
  change({ arrivals: [7] });
  assert.deepEqual([sounds, document.title], [[], "Ludo"]);
  change({ arrivals: [7, 9] });
  change({});
  assert.deepEqual([sounds, document.title], [["enter"], "● Someone joined · Ludo"]);
  setHidden(false);
  assert.equal(document.title, "Ludo");
});

test("a match that starts on your turn sounds once, and so does its rematch", () => {
  change({}, { stage: "playing", turn: 1 });
  assert.deepEqual(sounds, []);
  change({}, { turn: 0 });
  change({});
  assert.deepEqual([sounds, document.title], [["turn"], "● Your turn · Ludo"]);
  change({ match: "m2" });
  assert.deepEqual(sounds, ["turn", "turn"]);
});

test("the time until the opener's role passes on counts down, and stops at zero", async ({ mock }) => {
  let now = 0;
  mock.method(performance, "now", () => now);
  table.root.querySelector("[data-region]").innerHTML = '<span data-seconds="65"><b>1:05</b></span>';
  change({});
  now = 6000;
  await advance(500);
  assert.equal(table.root.querySelector("b").textContent, "0:59");
  now = 70000;
  await advance(500);
  assert.equal(table.root.querySelector("b").textContent, "0:00");
});

test("a notice goes as soon as its news does", () => {
  change({ news: "Rude asks for a seat." });
  table.notice.flash(table.config.news);
  change({ news: "" });
  assert.equal(table.notice.line.textContent, "");
});
