// Makes the page an installable app: registers its service worker and shows its Install button.

export async function keepOffline(workerUrl, note) {
  const registration = await navigator.serviceWorker?.register(workerUrl).catch(() => null);
  // Plain HTTP and some private windows have no workers. The game still plays.
  if (!registration) return;
  const showNote = async () => {
    const page = await caches.match(registration.scope, { ignoreVary: true });
    note.hidden = !(page && navigator.serviceWorker.controller);
  };
  navigator.serviceWorker.addEventListener("controllerchange", showNote);
  navigator.serviceWorker.addEventListener("message", showNote);
  showNote();
  // Fetches a new worker, or remover.js if the app is withdrawn. Offline it fails, which is fine.
  registration.update().catch(() => {});
}

export function offerInstall(button, passFocusOn) {
  let offer = null;
  const hideButton = () => {
    if (document.activeElement === button) passFocusOn();
    button.hidden = true;
  };
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
    button.hidden = false;
  });
  addEventListener("appinstalled", hideButton);
  button.addEventListener("click", () => {
    // An offer can be used once. After a refusal the browser may make another.
    hideButton();
    offer.prompt();
  });
}
