// What {% arcade_game %} adds to its table, so that rooms and invites stay in the host's page.

import { inviteInAddress } from "./address.js";
import { Bookmark } from "./bookmark.js";
import { OwnGames, offerOpenRooms } from "./folded-lists.js";
import { stayInPlace } from "./in-place.js";
import { watchPlays } from "./own-lists.js";
import { showTop } from "./view/in-view.js";

const running = new Map();
/** Sends "change" when a tag's table becomes another, starts or ends, and "play" with its code when the visitor plays. */
export const tables = new EventTarget();

/** Of the page's tags for a listing, the one that knows this table, or else the first. */
function elementFor(listing, code) {
  const all = [...document.querySelectorAll("[data-table][data-listing]")];
  const own = all.filter((root) => root.dataset.listing === listing);
  return own.find((root) => new Bookmark(root).knows(code)) ?? own[0];
}

/** Shows a table in the page's tag for its listing. Returns false if there is none. */
export function showInTag({ listing, code }) {
  const tag = running.get(elementFor(listing, code));
  tag?.follow({ code });
  return Boolean(tag);
}

export class Tag {
  #table = null;
  #invite;
  #refusal = null;
  #ownGames = null;

  /** `startUrl` gives the listing's game against bots. */
  constructor(root, http, startUrl) {
    this.root = root;
    this.http = http;
    this.startUrl = startUrl;
    this.bookmark = new Bookmark(root);
    this.#invite = this.#ownInvite();
  }

  /** The HTML of the table to which the visitor comes invited, or null. */
  async invitedTable() {
    const invite = this.#invite ?? this.bookmark.pending;
    if (!invite) return null;
    try {
      const html = await this.#fetch(invite);
      this.bookmark.isNamed = Boolean(this.#invite);
      return html;
    } catch (error) {
      if (!(error.status < 500)) throw error;
      if (this.#invite) this.#refusal = error.refusal;
      return null;
    }
  }

  attach(table) {
    const { root, http } = this;
    const options = { signal: http.signal };
    this.#table = table;
    running.set(root, this);
    http.signal.addEventListener("abort", () => running.delete(root));

    const choices = Object.fromEntries(new URLSearchParams(root.dataset.source.split("?")[1]));
    stayInPlace(table, { open: (code) => this.#open(code && { code }), choices });
    addEventListener("hashchange", () => this.#ownInvite() && this.follow(this.#ownInvite()), options);
    const beside = (selector) => root.closest(".ba-inline")?.querySelector(selector);
    beside(".ba-by-code form")?.addEventListener("submit", (event) => this.#enterCode(event), options);
    this.#offerOwnGames(beside("[data-own-games]"));
    offerOpenRooms(beside("[data-open-rooms]"), http, (code) => this.follow({ code }));

    const tellOfPlay = (detail) => tables.dispatchEvent(new CustomEvent("play", { detail }));
    table.observers.push(this.bookmark.note, this.#watchChanges(table), watchPlays(tellOfPlay));
    this.bookmark.note(table);
    if (this.#refusal) table.notice.flash(this.#refusal.message);
    // After a reload or Back, the browser restores the visitor's own place in the page.
    const isArrival = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (this.#invite && (this.bookmark.isNamed || this.#refusal) && isArrival) showTop(table);
  }

  /** Shows the invite's table, or says why not and returns the error. */
  async follow(invite) {
    const { notice, config } = this.#table;
    const error = await this.#open(invite).catch((error) => error);
    // The invite is for another listing, whose own tag answers it.
    if (error?.status === 404 && !error.refusal && invite.listing) return error;
    if (error) notice.flash(error.refusal?.message ?? config.text.failed);
    if (!this.http.signal.aborted) showTop(this.#table);
    return error;
  }

  #ownInvite() {
    const invite = inviteInAddress();
    return invite && elementFor(this.root.dataset.listing, invite.code) === this.root ? invite : null;
  }

  #fetch({ code, listing = "" }) {
    return this.http.getHtml(`${this.root.dataset.invites}?${new URLSearchParams({ code, to: listing })}`);
  }

  async #open(invite) {
    const html = await (invite ? this.#fetch(invite) : this.http.getHtml(this.startUrl));
    this.bookmark.isNamed = Boolean(invite);
    this.#table.adopt(html);
    // Not as the page loads, when nothing in it may shift.
    this.#ownGames?.offerWayBack();
  }

  #offerOwnGames(details) {
    if (!details) return;
    // The page may have {% arcade_your_games %}, which lists them already.
    details.hidden = Boolean(document.querySelector("board-arcade-your-games"));
    if (details.hidden) return;
    this.#ownGames = new OwnGames(details, this.http, (code) => this.follow({ code }));
    this.#ownGames.follow(this.#table);
  }

  async #enterCode(event) {
    event.preventDefault();
    const form = event.target;
    const error = await this.follow({ code: form.elements.code.value });
    // The form itself leads to the page of the game that the code is for.
    if (error?.refusal?.code === "other_game") form.submit();
    if (error) return;
    form.reset();
    form.closest("details").open = false;
  }

  #watchChanges({ config: before, latest: { stage } }) {
    return ({ config, latest }) => {
      if (config.match !== before.match || latest.stage !== stage) tables.dispatchEvent(new Event("change"));
      [before, stage] = [config, latest.stage];
    };
  }
}
