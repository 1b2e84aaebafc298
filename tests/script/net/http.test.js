import assert from "node:assert/strict";
import { test } from "node:test";

import { Rejected, getHtml, getJson, headers, post, postOnLeaving } from "#script/net/http.js";
import { requests, useFakeNetwork } from "../support/network.js";

useFakeNetwork();

test("a post sends its fields as a form, with the shared headers", async (t) => {
  headers["X-Arcade-Token"] = "token";
  t.after(() => delete headers["X-Arcade-Token"]);
  const answer = post("/act/", { do: "rename", name: "A & B" });
  const [{ url, options, json }] = requests;
  assert.deepEqual([url, options.method, `${options.body}`], ["/act/", "POST", "do=rename&name=A+%26+B"]);
  assert.deepEqual(options.headers, { "X-Arcade-Token": "token", Accept: "application/json" });
  json({ updates: [] });
  assert.deepEqual(await answer, { updates: [] });
});

test("JSON is an answer whatever its status, since it may hold a refusal", async () => {
  const answer = post("/act/", {});
  requests[0].json({ refused: { code: "stale" } }, 409);
  assert.deepEqual(await answer, { refused: { code: "stale" } });
});

test("HTML comes back as text", async () => {
  const answer = getHtml("/part/");
  requests[0].html("<p>Hello</p>");
  assert.equal(await answer, "<p>Hello</p>");
});

for (const get of [getHtml, getJson]) {
  test(`${get.name} rejects an error page, and gives its status`, async () => {
    const answer = get("/part/");
    requests[0].html("<h1>Not found</h1>", 404);
    await assert.rejects(answer, new Rejected(404));
  });
}

test("a refusal in place of HTML is passed on", async () => {
  const answer = getHtml("/part/");
  requests[0].json({ refused: { code: "bad_token" } }, 401);
  await assert.rejects(answer, { status: 401, refusal: { code: "bad_token" } });
});

test("a sign-in page that a redirect led to is not taken for the table", async () => {
  const answer = getHtml("/part/");
  const page = new Response("Sign in", { headers: { "Content-Type": "text/html" } });
  requests[0].respond(Object.defineProperty(page, "redirected", { value: true }));
  await assert.rejects(answer, { status: 401 });
});

test("a request is given up after 10 seconds", async (t) => {
  const timer = new AbortController();
  const timeout = t.mock.method(AbortSignal, "timeout", () => timer.signal);
  const answer = getJson("/proof/");
  assert.deepEqual(timeout.mock.calls[0].arguments, [10000]);
  timer.abort(new Error("Too slow"));
  await assert.rejects(answer, /Too slow/);
});

test("a post on leaving outlives the page, and may fail without an error", async () => {
  postOnLeaving("/act/", { do: "leave" });
  assert.deepEqual([requests[0].options.keepalive, requests[0].fields], [true, { do: "leave" }]);
  await requests[0].fail();
});
