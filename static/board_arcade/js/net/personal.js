// A template tag writes the same HTML for everyone. This fetches the visitor's own.

import { sleep } from "../lifecycle.js";

const RETRY_MS = 3000;
let previous = Promise.resolve();

/** Tries until it has the HTML, or is refused and returns null. Each failure calls `onFailure`. */
export async function fetchPersonal(http, url, onFailure = () => {}) {
  for (;;) {
    // One at a time: first requests that were made together would each set a different CSRF cookie.
    const request = previous.then(() => http.getHtml(url));
    previous = request.catch(() => {});
    try {
      return await request;
    } catch ({ status }) {
      if (http.signal.aborted) return null;
      onFailure();
      if (status < 500) return null;
    }
    await sleep(RETRY_MS, http.signal);
  }
}
