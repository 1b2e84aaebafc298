// The service worker. The server prepends APP, which lists the files to keep and names the cache.
/* global APP */

const FILES = new Set(APP.files.map((file) => new URL(file, location).href));

/** All files or none. A redirect would put a sign-in page in the game's place. */
async function fill() {
  const cache = await caches.open(APP.cache);
  await cache.addAll([...FILES].map((url) => new Request(url, { cache: "no-cache", redirect: "error" })));
}

async function dropOlderCaches() {
  const older = (await caches.keys()).filter((name) => name.startsWith(APP.prefix) && name !== APP.cache);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** For when the browser or the host's own worker has emptied the cache. */
async function refill() {
  await fill();
  for (const page of await self.clients.matchAll()) page.postMessage("saved");
}

async function answer(event, url) {
  // Pages vary by language, but only one language was saved, so it is used whatever is asked for.
  const kept = await caches.match(url, { cacheName: APP.cache, ignoreVary: true });
  if (kept) return kept;
  if (event.request.mode === "navigate") event.waitUntil(refill().catch(() => {}));
  return fetch(event.request);
}

// An open game has all that it needs in memory, so a new version takes over without a reload.
self.addEventListener("install", (event) => event.waitUntil(fill().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) =>
  event.waitUntil(dropOlderCaches().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { method, mode } = event.request;
  const url = new URL(event.request.url);
  url.hash = "";
  if (mode === "navigate") url.search = "";
  if (method === "GET" && FILES.has(url.href)) event.respondWith(answer(event, url.href));
});
