// What {% arcade_game %} adds to its table, so that rooms and invites stay in the host's page.

import { inviteInAddress, showInAddress } from "./address.js";
import { stayInPlace } from "./in-place.js";
import { keep, recall } from "./storage.js";

/** Long enough to sign up by the host's own links, which lead back without the invite. */
const INVITE_KEPT_MS = 30 * 60 * 1000;

const running = new Map();
/** Sends "change" when a tag's table becomes another, starts or ends. */
export const tables = new EventTarget();

const memoryKey = (root) => `tag:${root.dataset.source}`;

/** Of the page's tags for a listing, the one that last showed this table, or else the first. */
function elementFor(listing, code) {
  const all = [...document.querySelectorAll("[data-table][data-listing]")];
  const own = all.filter((root) => root.dataset.listing === listing);
  return own.find((root) => recall(memoryKey(root))?.code === code) ?? own[0];
}

/** Shows a table in the page's tag for its listing. Returns false if there is none. */
export function showInTag({ listing, code }) {
  const tag = running.get(elementFor(listing, code));
  tag?.follow({ code });
  return Boolean(tag);
}

export class Tag {
  #table = null;
  #memory;
  #invite;
  /** Whether the table was asked for by its code. The listing's own game needs none to be found again. */
  #isNamed = false;
  #refusal = null;
  #code = "";
  #lastKept = null;
  #wasSolo;

  /** `startUrl` gives the listing's game against bots. */
  constructor(root, http, startUrl) {
    this.root = root;
    this.http = http;
    this.startUrl = startUrl;
    this.#memory = recall(memoryKey(root)) ?? {};
    this.#invite = this.#ownInvite();
  }

  /** The unfinished room in which this browser last had a seat here. */
  get ownRoom() {
    return this.#memory.isSeated ? this.#memory.code : undefined;
  }

  /** The HTML of the table to which the visitor comes invited, or null. */
  async invitedTable() {
    const { code, invitedUntil } = this.#memory;
    const invite = this.#invite ?? (Date.now() < invitedUntil ? { code } : null);
    if (!invite) return null;
    try {
      const html = await this.#fetch(invite);
      this.#isNamed = Boolean(this.#invite);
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
    const codeForm = root.closest(".ba-inline")?.querySelector(".ba-by-code form");
    codeForm?.addEventListener("submit", (event) => this.#enterCode(event), options);

    table.observers.push(() => this.#keepPlace());
    this.#keepPlace();
    if (this.#refusal) table.notice.flash(this.#refusal.message);
    // After a reload or Back, the browser restores the visitor's own place in the page.
    const isArrival = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (this.#invite && (this.#isNamed || this.#refusal) && isArrival) this.#reveal();
  }

  /** Shows the invite's table, or says why not. Returns whether it is shown. */
  async follow(invite) {
    const { notice, config } = this.#table;
    const error = await this.#open(invite).catch((error) => error);
    // The invite is for another listing, whose own tag answers it.
    if (error?.status === 404 && !error.refusal && invite.slug) return false;
    if (error) notice.flash(error.refusal?.message ?? config.text.failed);
    if (!this.http.signal.aborted) this.#reveal();
    return !error;
  }

  #ownInvite() {
    const invite = inviteInAddress();
    return invite && elementFor(this.root.dataset.listing, invite.code) === this.root ? invite : null;
  }

  #fetch({ code, slug = "" }) {
    return this.http.getHtml(`${this.root.dataset.invites}?${new URLSearchParams({ code, to: slug })}`);
  }

  async #open(invite) {
    const html = await (invite ? this.#fetch(invite) : this.http.getHtml(this.startUrl));
    this.#isNamed = Boolean(invite);
    this.#table.adopt(html);
  }

  async #enterCode(event) {
    event.preventDefault();
    const form = event.target;
    if (!(await this.follow({ code: form.elements.code.value }))) return;
    form.reset();
    form.closest("details").open = false;
  }

  #reveal() {
    const { top } = this.root.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.root.scrollIntoView({ block: "start" });
  }

  /** The address keeps the table for this tab, and storage keeps it for a visit without that address. */
  #keepPlace() {
    const { root } = this;
    const { config, latest } = this.#table;
    const isKept = config.match && !config.ends_with_page && (!config.solo || this.#isNamed);
    const code = isKept ? config.code : "";
    const isSeated = !config.solo && config.seats.length > 0 && latest.stage !== "over";
    const offersSeat = Boolean(root.querySelector("[value=take_seat]"));
    const state = [config.match, code, latest.stage, isSeated, offersSeat].join();
    if (state === this.#lastKept) return;
    const isFirst = this.#lastKept === null;
    this.#lastKept = state;

    const invitedUntil = !isSeated && latest.stage === "lobby" ? Date.now() + INVITE_KEPT_MS : 0;
    if (code) keep(memoryKey(root), { code, isSeated, invitedUntil });
    else if (this.#code) keep(memoryKey(root), { code: this.#code });

    // A seat's code stays until it is used, and a room that comes back leaves another tag's invite alone.
    const inAddress = inviteInAddress();
    const holdsAddress = this.#isNamed || inAddress?.code === this.#code;
    const takesAddress = code && !(isFirst && inAddress);
    if (!offersSeat && (holdsAddress || takesAddress)) showInAddress(root.dataset.slug, code);
    this.#code = code;
    if (!code) this.#isNamed = false;
    if (!isFirst) tables.dispatchEvent(new Event("change"));
    // The buttons between a room and the bots are far below the top of what they open.
    if (!isFirst && config.solo !== this.#wasSolo) this.#reveal();
    this.#wasSolo = config.solo;
  }
}
