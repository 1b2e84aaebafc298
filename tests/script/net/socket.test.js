import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { Socket } from "#script/net/socket.js";
import { sockets, useFakeNetwork } from "../support/network.js";
import { advance, timeUntil, useFakeTime } from "../support/time.js";

const WAITS = { answer: 6, silence: 20 };

useFakeNetwork();
useFakeTime();

let listener, socket, random;

beforeEach(() => {
  globalThis.location = new URL("https://arcade.test/tables/");
  // The longest wait, so that the times below are round.
  random = mock.method(Math, "random", () => 1).mock;
  listener = { pass: () => "first", onMessage: mock.fn(), onDown: mock.fn(), renewPass: mock.fn() };
  socket = new Socket("/socket/", listener, WAITS);
});

function timeToReconnect() {
  const count = sockets.length;
  return timeUntil(() => sockets.length > count);
}

function assertGivesUpAfter(milliseconds) {
  const waited = timeUntil(() => sockets[0].isClosed);
  assert.equal(waited, milliseconds);
  assert.deepEqual([listener.onDown.mock.callCount(), socket.isLive], [1, false]);
  assert.equal(timeToReconnect(), 400);
}

test("the socket is secure exactly when the page is", () => {
  globalThis.location = new URL("http://arcade.test:8000/");
  new Socket("/socket/", listener, WAITS);
  const urls = sockets.map((each) => each.url);
  assert.deepEqual(urls, ["wss://arcade.test/socket/", "ws://arcade.test:8000/socket/"]);
});

test("it sends its pass first, and is live only once the server has answered", () => {
  sockets[0].accept();
  assert.deepEqual(sockets[0].sent, [{ pass: "first" }]);
  assert.equal(socket.isLive, false);
  sockets[0].push({ type: "state" });
  assert.equal(socket.isLive, true);
  assert.deepEqual(listener.onMessage.mock.calls[0].arguments, [{ type: "state" }, true]);
});

test("each failure doubles the wait, up to 15 seconds", () => {
  for (const wait of [400, 800, 1600, 3200, 6400, 12800, 15000, 15000]) {
    sockets.at(-1).drop();
    assert.equal(timeToReconnect(), wait);
  }
});

test("chance shortens a wait by up to half", () => {
  random.mockImplementation(() => 0);
  sockets[0].drop();
  assert.equal(timeToReconnect(), 200);
});

test("a message resets the wait", () => {
  sockets[0].drop();
  timeToReconnect();
  sockets[1].push({});
  sockets[1].drop();
  assert.equal(timeToReconnect(), 400);
});

for (const code of [4429, 4503]) {
  test(`a server that closes with ${code} is left alone for longer`, () => {
    sockets[0].push({ type: "refused" });
    sockets[0].drop(code);
    assert.equal(timeToReconnect(), 6400);
    assert.equal(listener.renewPass.mock.callCount(), 0);
  });
}

test("a bad pass is renewed, and the next connection sends the new one", () => {
  listener.renewPass = () => (listener.pass = () => "second");
  sockets[0].drop(4401);
  timeToReconnect();
  sockets[1].accept();
  assert.deepEqual(sockets[1].sent, [{ pass: "second" }]);
});

test("a connection that is never answered is given up after 6 seconds", () => {
  sockets[0].accept();
  assertGivesUpAfter(6000);
});

test("silence is counted from the latest message", async () => {
  sockets[0].push({});
  await advance(1000);
  sockets[0].push({});
  assertGivesUpAfter(20000);
});

test("a command that gets no answer ends the connection after 6 seconds", () => {
  sockets[0].push({});
  socket.send({ do: "roll" }, { expectsAnswer: true });
  assert.deepEqual(sockets[0].sent, [{ do: "roll" }]);
  assertGivesUpAfter(6000);
});

test("a message that needs no answer does not shorten the wait", () => {
  sockets[0].push({});
  socket.send({ do: "beat" });
  assertGivesUpAfter(20000);
});

test("once closed, it hears nothing and stays closed", async () => {
  socket.close();
  sockets[0].push({});
  sockets[0].drop();
  await advance(7000);
  assert.deepEqual([sockets.length, sockets[0].isClosed], [1, true]);
  assert.equal(listener.onMessage.mock.callCount() + listener.onDown.mock.callCount(), 0);
});
