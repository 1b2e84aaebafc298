// The service worker. The server prepends APP, which lists the files to keep and names the cache.
/* global APP */

const FILES = new Set(APP.files.map((file) => new URL(file, location).href));
// On a connection that is slower than this, the saved copy opens in the language that it has.
const LANGUAGE_WAIT_MS = 1500;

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

/** Pages vary by language, but only one language is saved, so it is used whatever is asked for. */
const saved = (url) => caches.match(url, { cacheName: APP.cache, ignoreVary: true });

/** Saves the copy again if the visitor has switched language. The manifest is the smallest file to ask. */
async function followLanguage() {
  const request = new AbortController();
  setTimeout(() => request.abort(), LANGUAGE_WAIT_MS);
  const manifests = [saved(APP.manifest), fetch(`${APP.manifest}?language`, { signal: request.signal })];
  const [kept, wanted] = await Promise.all(manifests.map(async (each) => (await each).json()));
  if (kept.lang !== wanted.lang) await fill();
}

async function answer(event, url) {
  if (event.request.mode === "navigate" && navigator.onLine) await followLanguage().catch(() => {});
  const kept = await saved(url);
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
