// Puts one scenario's load on loopback servers and prints what it measured as JSON. Linux only.
// Usage: node main.js PLAN_FILE

import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { visit } from "./churn.js";
import { Table } from "./table.js";

const LONGEST_RUN_MS = 30 * 60_000;
const DRAIN_MS = 20_000;
const CONNECTING_AT_ONCE = 8;

const plan = JSON.parse(readFileSync(process.argv[2]));
const read = (path) => readFileSync(path, "utf8");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
const residentKb = () =>
  sum(plan.pids.map((pid) => Number(/VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))[1])));
const cpuMicroseconds = () =>
  sum(plan.pids.flatMap(threadsOf).map((thread) => parseInt(read(`${thread}/schedstat`)) / 1000));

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
  await first.act();
  const before = residentKb();
  await eachInTurn(tables, (table) => table.connect());
  await sleep(1000);
  return { tables, kbPerSocket: () => (residentKb() - before) / (4 * tables.length) };
}

/** Each table acts for `seconds`: at once after its last action, or else every `everyMs`. */
async function measure(tables, seconds, everyMs = 0) {
  const times = [];
  const [cpuBefore, start] = [cpuMicroseconds(), performance.now()];
  const end = start + seconds * 1000;
  const play = async (table, index) => {
    for (
      let due = start + (everyMs * index) / tables.length;
      Math.max(due, performance.now()) < end;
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

  async paced() {
    const { tables, kbPerSocket } = await seat();
    await measure(tables, 4, 2000);
    return { ...(await measure(tables, plan.seconds, 2000)), kbPerSocket: kbPerSocket() };
  },

  async reconnect() {
    const { tables } = await seat();
    for (const table of tables) table.close();
    const start = performance.now();
    await Promise.all(tables.map((table) => table.connect()));
    return { milliseconds: performance.now() - start };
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
