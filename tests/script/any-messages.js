// The browser's half of test_any_messages.py, which writes the match that MATCH names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { mock, test } from "node:test";

import { animations, reducedMotion } from "./support/page.js";
import { ServerLink } from "#script/net/link.js";
import { Table } from "#script/table.js";
import { requests, sockets, useFakeNetwork } from "./support/network.js";
import { fakeStorage } from "./support/storage.js";
import { settle, useFakeTime } from "./support/time.js";

const { html, stretches } = JSON.parse(readFileSync(process.env.MATCH, "utf8"));
const COMPARED = [
  ...["after", "revision", "stage", "turn", "awaits", "status", "moves", "names", "die", "rolled"],
  ...["motions", "log", "spots", "bonds", "scores", "positions", "caption", "lettering"],
];
const essence = (state) => Object.fromEntries(COMPARED.map((key) => [key, state[key]]));

useFakeNetwork();
useFakeTime();

function chanceFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** The table's HTML, as the server would give it with `update`. */
function htmlWith(update) {
  const urls = { socket: "/socket/", act: "/act/", part: "/part/", steps: "/steps/" };
  const own = { match: "m1", people: [2], pass: "pass", waits: { socket: 1.5, answer: 6, silence: 25 } };
  return html.replace(/(?<=application\/json">).*?(?=<\/script>)/s, (config) =>
    JSON.stringify({ ...JSON.parse(config), ...own, urls, update }),
  );
}

class Server {
  at = 0;
  #admitted = new Set();

  constructor(commits) {
    this.commits = commits;
  }

  get present() {
    return this.commits[this.at];
  }

  get socket() {
    const socket = sockets.at(-1);
    return this.#admitted.has(socket) && !socket.isClosed ? socket : null;
  }

  admit(socket = sockets.at(-1)) {
    if (this.#admitted.has(socket) || socket.isClosed) return;
    this.#admitted.add(socket);
    socket.push(this.present.state);
  }

  /** Answers what has been sent. No tap is the one that was played, so each is refused. */
  async answer() {
    const refusal = ({ after }) => ({
      code: +after === this.present.state.after ? "not_your_turn" : "stale",
    });
    const { socket } = this;
    for (const message of socket?.sent.splice(0) ?? []) {
      if ("after" in message) socket.push({ type: "refused", message: "No.", ...refusal(message) });
      if ("after" in message || message.do === "sync") socket.push(this.present.state);
    }
    for (const { url, fields, json, html: giveHtml } of requests.splice(0)) {
      const { state, polls } = this.present;
      const update =
        +fields.version === state.version ? null : (new Map(polls).get(+fields.version) ?? state);
      if (url === "/part/") await giveHtml(htmlWith(state));
      else if (url !== "/act/") await json({ refused: { code: "stale" } }, 409);
      else if ("after" in fields)
        await json({ update: state, refused: { message: "No.", ...refusal(fields) } });
      else await json({ update });
    }
  }
}

async function pass(milliseconds) {
  mock.timers.tick(milliseconds);
  do {
    for (const animation of animations.splice(0)) animation.finish();
    await settle();
  } while (animations.length && milliseconds > 5000 && (milliseconds -= 10));
}

function assertDrawn(root, { spots, lettering, scores, log, die, status }) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const drawn = all("[data-pieces] > *").map(
    (node) =>
      `${node.dataset.seat} ${node.dataset.piece} ${node.getAttribute("transform")} ${node.textContent.trim()}`,
  );
  const wanted = spots.flatMap((own, seat) =>
    Object.entries(own).map(
      ([key, [x, y, scale, label]]) => `${seat} ${key} translate(${x} ${y}) scale(${scale}) ${label}`,
    ),
  );
  assert.deepEqual(drawn.sort(), wanted.sort());
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const words = Object.values(lettering).map(([each]) => each);
  assert.deepEqual(texts(".ba-text").sort(), words.sort());
  const pictures = spots.flatMap(Object.values).filter((spot) => spot[4]);
  assert.deepEqual(
    all("[data-pieces] use")
      .map((use) => `${use.getAttribute("href")} ${use.getAttribute("transform")}`)
      .sort(),
    pictures.map((spot) => `#${spot[4]} rotate(${spot[5]})`).sort(),
  );
  assert.deepEqual(texts("[data-score]"), scores);
  assert.deepEqual(
    texts("[data-log] li").reverse(),
    log.map(({ text }) => text),
  );
  assert.deepEqual(texts("[data-status]"), [status]);
  assert.equal(Number(all("[data-die]")[0]?.dataset.face ?? 0), die?.kept?.[0] ?? die?.face ?? 0);
}

for (const [number, commits] of stretches.entries()) {
  test(`stretch ${number} of the match`, async () => {
    const stored = new Map(commits.map(({ state }) => [state.version, essence(state)]));
    const chance = chanceFrom((number + 1) * 7919);
    const pick = (list) => list[Math.floor(chance() * list.length)];
    mock.method(Math, "random", chance);
    mock.method(performance, "now", Date.now);
    fakeStorage();
    Object.assign(globalThis, { location: window.location, addEventListener: () => {} });
    reducedMotion.matches = number === 1;
    document.body.innerHTML = htmlWith(commits[0].state);
    const root = Object.assign(document.querySelector("[data-table]"), {
      getAnimations: () => animations.splice(0),
    });
    const [server, lifetime] = [new Server(commits), new AbortController()];
    const table = new Table(root, ServerLink, [], lifetime.signal);

    const commit = () => server.at < commits.length - 1 && server.at++;
    const commitAndPush = () => (commit(), server.socket?.push(server.present.push));
    const tap = () => {
      const offer = pick(table.screen.offers.filter((each) => !each.changes));
      return offer ? table.choose(offer) : table.play({ do: "roll" });
    };
    // Nothing is sent here but what the script asks for, so a wrong board would stay wrong.
    const comeToRest = async () => {
      for (let round = 0; round < 3; round++) {
        server.socket?.push({ type: "beat", word: "", version: server.present.state.version });
        await server.answer();
        await pass(5500);
      }
      // The last answer may bring several runs of bots' plays, which take their time to show.
      await pass(30_000);
      assert.deepEqual(essence(table.screen.shown), essence(server.present.state));
      assertDrawn(root, server.present.state);
    };
    const happenings = [
      ...Array(8).fill(commitAndPush),
      commit,
      () => server.socket?.push(commits[Math.max(0, server.at - pick([0, 1, 2]))].push),
      // A worker that has caught up with another's commits sends several in one message.
      () => (commit(), server.socket?.push(pick(server.present.polls)[1])),
      () => chance() < 0.3 && server.socket?.drop(),
      () => server.admit(),
      ...[tap, tap, tap],
      ...Array(3).fill(() => server.answer()),
      ...Array(4).fill(() => pass(pick([50, 400, 1500]))),
      () => chance() < 0.5 && comeToRest(),
      () => pass(5500).then(tap).then(comeToRest),
    ];
    server.admit();
    while (server.at < commits.length - 1) {
      await pick(happenings)();
      await settle();
      assert.deepEqual(essence(table.known), stored.get(table.known.version));
    }
    await comeToRest();
    lifetime.abort();
  });
}
