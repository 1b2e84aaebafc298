import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Http, Rejected, headers } from "#script/net/http.js";
import { requests, useFakeNetwork } from "../support/network.js";
import { timeUntil, useFakeTime } from "../support/time.js";

useFakeNetwork();
useFakeTime();

let lifetime, http;

beforeEach(() => {
  lifetime = new AbortController();
  http = new Http(lifetime.signal, "es");
});

function redirected(url, response) {
  return Object.defineProperties(response, { redirected: { value: true }, url: { value: url } });
}

test("a post sends its fields as a form, with the shared headers", async (t) => {
  headers["X-Arcade-Token"] = "token";
  t.after(() => delete headers["X-Arcade-Token"]);
  const answer = http.post("/act/", { do: "rename", name: "A & B" });
  const [{ url, options, json }] = requests;
  assert.deepEqual([url, options.method, `${options.body}`], ["/act/", "POST", "do=rename&name=A+%26+B"]);
  assert.deepEqual(options.headers, {
    "X-Arcade-Language": "es",
    "X-Arcade-Token": "token",
    Accept: "application/json",
  });
  json({ updates: [] });
  assert.deepEqual(await answer, { updates: [] });
});

test("JSON is an answer whatever its status, since it may hold a refusal", async () => {
  const answer = http.post("/act/", {});
  requests[0].json({ refused: { code: "stale" } }, 409);
  assert.deepEqual(await answer, { refused: { code: "stale" } });
});

test("HTML comes back as text", async () => {
  const answer = http.getHtml("/part/");
  requests[0].html("<p>Hello</p>");
  assert.equal(await answer, "<p>Hello</p>");
});

for (const get of ["getHtml", "getJson"]) {
  test(`${get} rejects an error page, and gives its status`, async () => {
    const answer = http[get]("/part/");
    requests[0].html("<h1>Not found</h1>", 404);
    await assert.rejects(answer, new Rejected(404));
  });
}

test("a refusal in place of HTML is passed on", async () => {
  const answer = http.getHtml("/part/");
  requests[0].json({ refused: { code: "bad_token" } }, 401);
  await assert.rejects(answer, { status: 401, refusal: { code: "bad_token" } });
});

test("a sign-in page that a redirect led to is not taken for the table", async () => {
  const answer = http.getHtml("/part/");
  const page = new Response("Sign in", { headers: { "Content-Type": "text/html" } });
  requests[0].respond(redirected("https://arcade.test/sign-in/?next=/part/", page));
  await assert.rejects(answer, { status: 401 });
});

test("a renamed listing's redirect is followed", async () => {
  const answer = http.post("/games/old/first-tap/?players=2", {});
  requests[0].respond(
    redirected("https://arcade.test/games/new/first-tap/?players=2", Response.json({ part: "/part/" })),
  );
  assert.deepEqual(await answer, { part: "/part/" });
});

test("a request is given up after 10 seconds", async () => {
  const answer = http.getJson("/proof/");
  assert.equal(
    timeUntil(() => requests[0].options.signal.aborted),
    10000,
  );
  await assert.rejects(answer, { name: "TimeoutError" });
});

test("requests end with their table, and none begins afterwards", async () => {
  const answer = http.getJson("/proof/");
  lifetime.abort();
  await assert.rejects(answer, { name: "AbortError" });
  http.getJson("/proof/");
  assert.equal(requests[1].options.signal.aborted, true);
});

test("a post on leaving outlives the page, and may fail without an error", async () => {
  http.postOnLeaving("/act/", { do: "leave" });
  assert.deepEqual([requests[0].options.keepalive, requests[0].fields], [true, { do: "leave" }]);
  await requests[0].fail();
});
