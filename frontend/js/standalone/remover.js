// Replaces worker.js once the app is withdrawn, and deletes the saved copy. An open game plays on.
/* global APP */

async function uninstall() {
  const own = (await caches.keys()).filter((name) => name.startsWith(APP.prefix));
  await Promise.all(own.map((name) => caches.delete(name)));
  for (const page of await self.clients.matchAll()) page.postMessage("removed");
  await self.registration.unregister();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(uninstall()));
