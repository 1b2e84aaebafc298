// A template tag writes the same HTML for everyone. This fetches the visitor's own.

import { sleep } from "../lifecycle.js";

const RETRY_MS = 3000;
let previous = Promise.resolve();

/**
 * Calls `load` until it gives the `html` for `root`, or is refused. A button that is `tapped` meanwhile is held
 * back for the caller. After a failure, the buttons lead to the game's page at once.
 */
export async function fetchPersonal(root, signal, load) {
  let tapped = null;
  const hold = (event) => {
    event.preventDefault();
    tapped = event.submitter;
  };
  root.addEventListener("submit", hold, { signal, capture: true });
  for (;;) {
    // One at a time: first requests that were made together would each set a different CSRF cookie.
    const request = previous.then(load);
    previous = request.catch(() => {});
    const { html, error } = await request.then(
      (html) => ({ html }),
      (error) => ({ error }),
    );
    if (signal.aborted) return {};
    root.removeEventListener("submit", hold, { capture: true });
    root.toggleAttribute("data-plain", Boolean(error));
    if (!error) return { html, tapped };
    tapped?.click();
    tapped = null;
    if (error.status < 500) return {};
    await sleep(RETRY_MS, signal);
  }
}
