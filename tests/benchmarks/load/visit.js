// A first visit: the catalog, Play, and a game of Ludo against bots, as the page's script plays it.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser, configIn } from "./browsing.js";
import { dial } from "./clients.js";

const THINKING_MS = { roll: 1000, move: 2000 };

/** Resolves once the table has its socket and its first state. `ended` gives the number of actions. */
export async function arrive(port, speed = 1) {
  const browser = new Browser(port);
  await browser.open("/");
  const config = configIn(await browser.open("/games/ludo/play/", {}));
  const socket = dial(port, config.urls.socket);
  const send = (message) => socket.send(JSON.stringify(message));
  const leave = () => [socket.removeAllListeners("close").close(), browser.close()];
  let [revision, answered] = [config.update.revision, -1];

  const show = async ({ wait = 0, stage = "playing", awaits, after, moves = [], ...state }) => {
    await sleep(1000 * wait);
    if (state.revision > revision) {
      revision = state.revision;
      await browser.fetch(config.urls.part);
    }
    if (!speed || stage !== "playing" || !awaits || after === answered) return;
    answered = after;
    await sleep(THINKING_MS[awaits] / speed);
    send({ do: awaits, after, action: moves[Math.floor(Math.random() * moves.length)]?.action });
  };

  let [seated, received] = [null, 0];
  socket.on("message", (bytes) => (received += bytes.length));
  const ended = new Promise((over, failed) => {
    socket.on("error", failed).on("close", failed);
    socket.on("open", () => send({ pass: config.pass }));
    socket.once("message", () => send({ do: "seed", seed: randomBytes(16).toString("hex") }));
    socket.on("message", async (bytes) => {
      const message = JSON.parse(bytes);
      if (message.type === "beat") return send({ do: "beat", word: message.word });
      if (message.type === "refused") return failed(new Error(bytes));
      await show(message).catch(failed);
      if (message.stage === "playing") seated();
      if (message.stage === "over") over(message.after);
    });
  });
  await Promise.race([ended, new Promise((resolve) => (seated = resolve))]);
  return { ended, leave, received: () => received };
}
