// Puts one scenario's load on loopback servers and prints what it measured as JSON. Linux only.
// Usage: node main.js PLAN_FILE

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { visit } from "./churn.js";
import { requester } from "./requests.js";
import { Table } from "./table.js";
import { arrive } from "./visit.js";

const LONGEST_RUN_MS = 45 * 60_000;
const DRAIN_MS = 20_000;
const CONNECTING_AT_ONCE = 8;

const plan = JSON.parse(readFileSync(process.argv[2]));
const read = (path) => readFileSync(path, "utf8");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const residentKb = () =>
  sum(plan.pids.map((pid) => Number(/VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))[1])));
// User and system time in hundredths of a second, which includes threads that have ended.
const ticksOf = (pid) => sum(read(`/proc/${pid}/stat`).split(") ")[1].split(" ").slice(11, 13).map(Number));
const cpuMicroseconds = () => 10_000 * sum(plan.pids.map(ticksOf));

async function eachInTurn(items, work) {
  const waiting = [...items].reverse();
  const worker = async () => {
    while (waiting.length) await work(waiting.pop());
  };
  await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, worker));
}

async function seat() {
  const [first, ...tables] = plan.tables.map((description) => new Table(plan, description));
  // One table loads whatever the server imports lazily, before memory is read.
  await first.connect();
  await sleep(100);
  await first.act();
  const before = residentKb();
  await eachInTurn(tables, (table) => table.connect());
  // A forced move plays itself when a table's players arrive, and is no fault.
  await sleep(2000);
  for (const table of tables) table.faults = 0;
  return { tables, kbPerSocket: () => (residentKb() - before) / (4 * tables.length) };
}

/** Each table acts for `seconds`: at once after its last action, or else every `everyMs`. */
async function measure(tables, seconds, everyMs = 0, isWanted = () => true) {
  const times = [];
  const [cpuBefore, start] = [cpuMicroseconds(), performance.now()];
  const end = start + seconds * 1000;
  const play = async (table, index) => {
    for (
      let due = start + (everyMs * index) / tables.length;
      Math.max(due, performance.now()) < end && isWanted();
      due += everyMs
    ) {
      if (due > performance.now()) await sleep(due - performance.now());
      const time = await table.act();
      if (time === null) return;
      times.push(time);
    }
  };
  await Promise.race([Promise.all(tables.map(play)), sleep(seconds * 1000 + DRAIN_MS)]);
  times.sort((a, b) => a - b);
  return {
    actions: times.length,
    perSecond: (1000 * times.length) / (performance.now() - start),
    cpuPerAction: (cpuMicroseconds() - cpuBefore) / times.length,
    p50: times[Math.floor(times.length * 0.5)],
    p95: times[Math.floor(times.length * 0.95)],
    p99: times[Math.floor(times.length * 0.99)],
    longest: times.at(-1),
    missed: tables.filter((table) => table.isBusy).length,
    outOfOrder: sum(tables.map((table) => table.faults)),
  };
}

const scenarios = {
  async full() {
    const { tables } = await seat();
    await measure(tables, plan.warmSeconds);
    return measure(tables, plan.seconds);
  },

  /** A fixed number of actions, so that matches stay near the age that they were stored at. */
  async rounds() {
    const { tables } = await seat();
    const play = async (table, count) => {
      for (let round = 0; round < count; round++) if ((await table.act()) === null) return round;
      return count;
    };
    await Promise.all(tables.map((table) => play(table, 4)));
    const before = cpuMicroseconds();
    const actions = sum(await Promise.all(tables.map((table) => play(table, plan.rounds))));
    const outOfOrder = sum(tables.map((table) => table.faults));
    return { cpuPerAction: (cpuMicroseconds() - before) / actions, outOfOrder };
  },

  /** One person at each table plays whenever they are awaited. The bots' actions count too. */
  async solo() {
    const tables = plan.tables.map((description) => new Table(plan, description));
    await eachInTurn(tables, (table) => table.connect());
    await Promise.all(tables.map((table) => table.playAlone(20)));
    const before = cpuMicroseconds();
    const actions = sum(await Promise.all(tables.map((table) => table.playAlone(150))));
    return { cpuPerAction: (cpuMicroseconds() - before) / actions, outOfOrder: 0 };
  },

  async paced() {
    const { tables, kbPerSocket } = await seat();
    await measure(tables, 4, 2000);
    return { ...(await measure(tables, plan.seconds, 2000)), kbPerSocket: kbPerSocket() };
  },

  /** Live play is timed for as long as a file exists. This makes it, and other work removes it. */
  async beside() {
    const { tables } = await seat();
    await measure(tables, 4, 2000);
    writeFileSync(plan.file, "");
    return measure(tables, plan.seconds, 2000, () => existsSync(plan.file));
  },

  async reconnect() {
    const { tables } = await seat();
    for (const table of tables) table.close();
    const start = performance.now();
    await Promise.all(tables.map((table) => table.connect()));
    return { milliseconds: performance.now() - start };
  },

  /** Visitors come over a minute, and each plays one game to its end screen. */
  async visits() {
    (await arrive(plan.ports[0], 0)).leave();
    const before = cpuMicroseconds();
    let bytes = 0;
    const stay = async (_, number) => {
      await sleep((60_000 * number) / plan.visits / plan.speed);
      const { ended, leave, received } = await arrive(plan.ports[0], plan.speed);
      const actions = await ended.finally(leave);
      bytes += received();
      return actions;
    };
    const actions = sum(await Promise.all(Array.from({ length: plan.visits }, stay)));
    return {
      cpuPerVisit: (cpuMicroseconds() - before) / plan.visits,
      actions: actions / plan.visits,
      bytesPerAction: bytes / actions,
    };
  },

  /** Live play is timed from the moment at which the crowd comes until the last of it is seated. */
  async crowd() {
    const { tables } = await seat();
    const start = performance.now();
    let seconds = 0;
    const live = measure(tables, 600, 2000, () => !seconds);
    const visits = await Promise.allSettled(
      Array.from({ length: plan.visits }, () => arrive(plan.ports[0], 0)),
    );
    seconds = (performance.now() - start) / 1000;
    const errors = visits.filter((each) => each.reason).map((each) => String(each.reason));
    return { ...(await live), seconds, errors };
  },

  /** The kinds take turns in short rounds, so that a change in the machine's speed hits all alike. */
  async pages() {
    const kinds = Object.entries(plan.kinds).map(([name, kind]) => [name, requester(plan.ports[0], kind)]);
    const costs = Object.fromEntries(kinds.map(([name]) => [name, 0]));
    const repeat = async (ask, count) => {
      while (count--) await Promise.all([ask(), sleep(plan.everyMs)]);
    };
    for (let round = 0; round < plan.rounds; round++) {
      for (const [name, ask] of kinds) {
        // A table has fallen asleep since its last round, and waking it is news.
        await repeat(ask, plan.untimed);
        const before = cpuMicroseconds();
        await repeat(ask, plan.requests);
        costs[name] += (cpuMicroseconds() - before) / plan.requests / plan.rounds;
      }
    }
    return costs;
  },

  async churn() {
    const memory = [];
    let finished = 0;
    await eachInTurn(Array(plan.visits).keys(), async (number) => {
      await visit(plan.ports[0], number % plan.winEvery === 0);
      if (++finished % (plan.visits / 5) === 0) memory.push(residentKb() / 1024);
    });
    return { megabytes: memory };
  },
};

setTimeout(() => {
  throw new Error("The scenario took too long.");
}, LONGEST_RUN_MS);
console.log(JSON.stringify(await scenarios[plan.scenario]()));
process.exit();
