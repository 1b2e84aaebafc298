// On an arcade that lets no guest in, a frame asks its page to sign the visitor in.

import { VERSION } from "../events.js";

export class SignInWanted {
  isWanted = false;
  #hasTold = false;

  constructor(page, listing) {
    this.page = page;
    this.detail = { version: VERSION, listing, match: null, seats: [], url: null };
    document.addEventListener(
      "click",
      ({ target }) => target.closest("[data-wants-sign-in]") && this.#tell(),
    );
  }

  /** It tells the page only once, since a page that answers with a bad token would go on for ever. */
  want(isWanted) {
    this.isWanted = isWanted;
    if (isWanted && !this.#hasTold) this.#tell();
    this.#hasTold = isWanted && this.page.isListening;
  }

  #tell = () => this.page.tell("event", { name: "sign-in-wanted", detail: this.detail });
}
