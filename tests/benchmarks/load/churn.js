// One visitor's whole stay: open a solo Snakes and Ladders table over HTTP, fetch it, and play it.

import { randomBytes } from "node:crypto";
import { dial } from "./clients.js";

// Visitors come back, as real ones do, so that sessions are read as well as made.
const sessions = [];

async function open(port) {
  const site = `http://127.0.0.1:${port}`;
  let session = sessions.pop() ?? "";
  const csrf = randomBytes(16).toString("hex");
  const headers = () => ({ Cookie: `csrftoken=${csrf}; ${session}`, "X-CSRFToken": csrf });
  const tap = await fetch(`${site}/games/snakes-and-ladders/first-tap/`, {
    method: "POST",
    headers: { ...headers(), Accept: "application/json" },
  });
  if (!tap.ok) throw new Error(await tap.text());
  session =
    tap.headers
      .getSetCookie()
      .find((each) => each.startsWith("sessionid"))
      ?.split(";")[0] ?? session;
  const html = (await tap.json()).html;
  sessions.push(session);
  return JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(html)[1]);
}

/** Resolves once the match is over: won if `playsOn`, or else left after one round. */
export async function visit(port, playsOn) {
  const config = await open(port);
  const socket = dial(port, config.urls.socket);
  const send = (message) => socket.send(JSON.stringify(message));
  let answered = -1;
  await new Promise((over, failed) => {
    socket.on("error", failed).on("close", failed);
    socket.on("open", () => send({ pass: config.pass }));
    socket.on("message", (bytes) => {
      const { type, word, stage, awaits, after } = JSON.parse(bytes);
      if (type === "refused") return failed(new Error(bytes));
      if (type === "beat") return send({ do: "beat", word });
      if (stage === "over") return over();
      if (awaits !== "roll" || after === answered) return;
      answered = after;
      send(after && !playsOn ? { do: "leave" } : { do: "roll", after });
    });
  });
  socket.terminate();
}
