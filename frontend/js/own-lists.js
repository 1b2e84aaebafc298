// A visitor's lists of tables, in a tag or a frame. Their links and Dismiss buttons work in place.

import { isPlainClick } from "./view/leaving.js";

/** An observer of a table, which calls `tell` with its code whenever there are new plays. */
export function watchPlays(tell) {
  let known;
  return ({ config, latest }) => {
    if (latest.after !== known) tell(config.code);
    known = latest.after;
  };
}

export class OwnLists {
  #url;
  #requests = 0;

  /**
   * Fills the `[data-lists]` in `root` from `url`. A tap on a row calls `open` with the row's `code` and `listing`, and
   * follows the row's link unless that returns true.
   */
  constructor(root, http, url, open) {
    this.box = root.querySelector("[data-lists]");
    this.http = http;
    this.#url = url;
    // They capture, because the element stops events on their way to our links and forms.
    const options = { signal: http.signal, capture: true };
    root.addEventListener("click", (event) => this.#onClick(event, open), options);
    root.addEventListener("submit", (event) => this.#dismiss(event), options);
  }

  /** Fetches the list again. If that fails, it stays as it is. */
  refresh = (url = this.#url) => this.#load(url, this.http.getHtml(url));

  /** Playing on in a dismissed match brings it back, so its row must stop offering Undo. */
  notePlay(code) {
    if (this.box.querySelector(`[data-code="${code}"] .ba-undo`)) this.refresh();
  }

  clear = () => this.box.replaceChildren();

  show(html) {
    const hadFocus = this.box.contains(document.activeElement);
    this.box.innerHTML = html;
    const next = this.box.querySelector("#ba-changed") ?? this.box.querySelector("[aria-current]");
    if (hadFocus) next?.focus({ preventScroll: true });
  }

  async #load(url, request) {
    const number = ++this.#requests;
    const html = await request.catch(() => null);
    if (!html || number !== this.#requests) return;
    this.#url = url;
    this.show(html);
  }

  #onClick(event, open) {
    const link = event.target.closest("[data-lists] a");
    if (!link || !isPlainClick(event)) return;
    const row = link.closest("[data-code]");
    if (!row) this.refresh(this.#url.split("?")[0] + link.search);
    if (!row || open({ ...row.dataset })) event.preventDefault();
  }

  #dismiss(event) {
    if (!this.box.contains(event.target)) return;
    event.preventDefault();
    const fields = [...new FormData(event.target), [event.submitter.name, event.submitter.value]];
    // The form's query names the rows that still offer Undo.
    const url = this.#url.split("?")[0] + new URL(event.target.action).search;
    const request = this.http.post(url, fields).then(
      ({ html }) => html,
      // Signing in from another tab replaces the CSRF token, and the new list brings the new one.
      () => this.http.getHtml(this.#url),
    );
    this.#load(this.#url, request);
  }
}
