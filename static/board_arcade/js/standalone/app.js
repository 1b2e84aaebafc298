// The page's part in being an app: its service worker and its Install button.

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
  // Brings a new version, or word that the app is withdrawn. Offline it fails, which is fine.
  registration.update().catch(() => {});
}

export function offerInstall(button, passFocusOn) {
  let offer = null;
  const withdraw = () => {
    if (document.activeElement === button) passFocusOn();
    button.hidden = true;
  };
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
    button.hidden = false;
  });
  addEventListener("appinstalled", withdraw);
  button.addEventListener("click", () => {
    // An offer can be used once. After a refusal the browser may make another.
    withdraw();
    offer.prompt();
  });
}
