// One table on a page. It holds no rules: it shows what it is sent, and sends what is tapped.

import { showVerdict } from "./dice/check.js";
import { DiceNotes } from "./dice/notes.js";
import { sleep } from "./lifecycle.js";
import { Http, endsVisit } from "./net/http.js";
import { offerChoices } from "./view/choosing.js";
import { runClock } from "./view/clock.js";
import { ignoreDoubleTaps } from "./view/double-taps.js";
import { watchHowTo } from "./view/how-to.js";
import { offerInvite } from "./view/invite.js";
import { askBeforeLeaving } from "./view/leaving.js";
import { Notice } from "./view/notice.js";
import { Regions, readConfig } from "./view/regions.js";
import { watchRoom } from "./view/room.js";
import { Screen } from "./view/screen.js";
import { showSeatCode } from "./view/seat-code.js";
import { Sound } from "./view/sound.js";
import { watchTitle } from "./view/title.js";
import { markSent } from "./view/typing.js";
import { keepAwake } from "./view/wake-lock.js";
import { redirectWaysBack } from "./view/ways-back.js";

const PART_RETRY_MS = 2000;

export class Table {
  #isOpening = false;
  #firstAction = null;
  #isFetchingPart = false;
  #held = [];

  /**
   * Each of `observers` is called with the table whenever it shows a state, takes a new config or is
   * refused. When `signal` aborts, the table lets go of all that it holds.
   */
  constructor(root, Link, observers = [], signal = new AbortController().signal) {
    const config = readConfig(root);
    this.root = root;
    this.signal = signal;
    this.http = new Http(signal, config.language);
    const sound = new Sound(root, signal);
    this.observers = [() => sound.showSwitch(), watchHowTo(this), ...observers];
    this.ownsPage = "ownsPage" in root.dataset;
    this.regions = new Regions(root);
    this.notice = new Notice(root, signal);
    this.screen = new Screen(root, signal, () => this.#onShown(), sound.play.bind(sound));
    this.link = new Link(this);
    this.#configure(config, true);
    this.#listen();
    watchTitle(this);
    keepAwake(this);
    offerInvite(this);
    runClock(this);
    watchRoom(this);
    offerChoices(this);
    askBeforeLeaving(this);
  }

  /** Whether a player here has a match that leaving or replacing would spoil. */
  get isUnderWay() {
    const { latest, config } = this;
    const isPlaying = latest.stage === "playing" && (latest.after > 0 || !config.solo);
    const isCommitted = isPlaying || Boolean(config.gets_result && latest.stage !== "over");
    return isCommitted && config.seats.length > 0 && !config.has_finished;
  }

  /** Take new states from the link. Bots may have played ahead, so each is held until it is due. */
  receive({ earlier = [], ...last }) {
    for (const update of [...earlier, last]) {
      if (update.version < this.latest.version) continue;
      this.screen.panel.showReactions(update.reactions?.filter((each) => each.number > this.version));
      this.version = Math.max(this.version, update.version);
      // A state comes again when the people or the pace change before it is due.
      const others = this.#held.filter(
        (each) => each.after !== update.after || each.version > update.version,
      );
      this.#held = [...others, update].sort((a, b) => a.version - b.version);
      // Each has its own timer, since a hidden tab may delay a chain of timers by a minute.
      if (update.wait) sleep(update.wait * 1000, this.signal).then(() => this.#release(update));
      else this.#release(update);
    }
  }

  /** The server has less of this match than was shown here, as after a backup was restored. */
  rewind(update) {
    [this.latest, this.version, this.#held] = [update, update.version, []];
    // With no revision, the HTML around the board counts as out of date.
    this.config.update = { ...update, revision: 0 };
    this.screen.sentAfter = null;
    this.screen.configure(this.config, update);
    this.notice.flash(this.config.text.restored);
    this.#onShown();
  }

  #release(update) {
    for (const due of this.#held.splice(0, this.#held.indexOf(update) + 1)) this.#show(due);
  }

  #show(update) {
    this.latest = update;
    this.diceNotes?.noteRoll(update);
    this.screen.enqueue(update);
    this.#sendFirstAction();
  }

  /** Take new HTML for the whole table. `resets` names a refused command, whose form is put back. */
  adopt(html, { resets } = {}) {
    const fresh = this.regions.parse(html);
    const config = readConfig(fresh);
    const isSameMatch = config.match === this.config.match;
    if (isSameMatch && config.update.version < this.config.update.version) return;
    if (this.root.dataset.connection === "ended") this.onConnection("");
    const isNewSequel = isSameMatch && config.urls.sequel && !this.config.urls.sequel;
    const [oldTitle, title] = [this.root, fresh].map((each) => each.getAttribute("aria-label"));
    if (this.ownsPage) document.title = document.title.replace(oldTitle, () => title);
    if (!this.root.dataset.source) document.querySelector("[data-table-heading]")?.replaceChildren(title);
    const isRedrawn = this.regions.swap(fresh, { resetsOptions: resets === "configure" });
    this.#configure(config, isRedrawn || !isSameMatch);
    const told = fresh.querySelector("[data-notice]").textContent;
    if (told) this.notice.flash(told);
    if (isNewSequel && config.goes_along) this.link.fetchPart(config.urls.sequel_part);
  }

  onRefusal(refusal) {
    for (const observer of this.observers) observer(this, refusal);
    this.#firstAction = null;
    this.screen.unlock();
    if (endsVisit(refusal)) {
      this.link.stop();
      this.onConnection("ended", refusal);
    } else if (refusal.code !== "stale") {
      // A stale action is a double tap or another tab, and the new state needs no explanation.
      this.notice.flash(refusal.message);
    }
  }

  onConnection(state, refusal) {
    // "offline" is handled every time: the request that failed may be a tap that locked the controls.
    if (this.root.dataset.connection === state && state !== "offline") return;
    this.root.dataset.connection = state;
    this.#holdNotice(refusal);
    if (refusal || state === "gone") this.screen.lock();
    else if (!this.link.owesAction) this.screen.unlock();
  }

  #holdNotice(refusal) {
    const { connection } = this.root.dataset;
    const isOwed = connection === "offline" && this.link.owesAction;
    const words = refusal?.message ?? this.config.text[isOwed ? "resending" : connection];
    if (words) this.notice.hold(words, endsVisit(refusal));
    else this.notice.hold(this.config.lost ?? "", this.config.lost_offer);
  }

  #configure(config, startsAfresh) {
    if (!this.config || config.match !== this.config.match) {
      this.diceNotes = config.commitment ? new DiceNotes(config) : null;
      this.latest = config.update;
      this.version = config.update.version;
      this.#held = [];
      this.screen.sentAfter = null;
      if (this.ownsPage && this.config) this.#moveTo(config.urls.table);
    }
    const isNews = config.news && config.news !== this.config?.news;
    this.config = config;
    this.#holdNotice();
    if (isNews) this.notice.flash(config.news);
    if (config.update.version > this.latest.version) this.receive(config.update);
    this.screen.configure(config, startsAfresh ? this.latest : null);
    this.link.follow();
    if (config.owes_seed) this.link.send({ do: "seed", seed: this.diceNotes.seed() });
    for (const observer of this.observers) observer(this);
  }

  #moveTo(address) {
    const old = location.pathname;
    history.replaceState(history.state, "", address);
    redirectWaysBack(old);
  }

  #onShown() {
    if (this.screen.shown.stage === "over") this.root.querySelector("[data-confirm][open]")?.close();
    for (const observer of this.observers) observer(this);
    this.#refreshRegions();
  }

  /** Fetch new HTML when the state on screen has a newer revision, as after a change of seats. */
  async #refreshRegions() {
    const isOutdated = () => this.screen.shown.revision > this.config.update.revision;
    if (this.#isFetchingPart || !isOutdated()) return;
    this.#isFetchingPart = true;
    const before = this.config;
    await this.link.fetchPart();
    this.#isFetchingPart = false;
    if (this.config !== before) this.#refreshRegions();
    // The request failed. While polling, the next poll repeats it, but a socket may stay quiet.
    else if (this.root.dataset.connection === "socket")
      sleep(PART_RETRY_MS, this.signal).then(() => this.#refreshRegions());
  }

  /** It captures, because the element stops events on their way to our links and forms. */
  on(type, listener) {
    this.root.addEventListener(type, listener, { signal: this.signal, capture: true });
  }

  #listen() {
    this.on("submit", (event) => {
      if (event.target.matches("[method=dialog], [data-friends]")) return;
      event.preventDefault();
      this.#submit(event.target, event.submitter);
    });
    this.on("change", (event) => {
      const { form } = event.target;
      if (form && "savesItself" in form.dataset) this.#submit(form);
    });
    this.on("click", (event) => {
      if (event.target.closest("[data-sign-in]")) this.#askToSignIn(event);
      if (event.target.closest("[data-check-dice]")) this.#checkDice();
      event.target.closest("[data-put-aside]")?.parentElement.toggleAttribute("data-aside");
    });
    ignoreDoubleTaps(this);
  }

  /** The host's page may want to do this in its own way, so it goes out as an event. */
  #askToSignIn(event) {
    event.preventDefault();
    for (const observer of this.observers) observer(this, { code: "sign_in", url: this.config.urls.sign_in });
  }

  async #checkDice() {
    const proof = await this.http.getJson(this.config.urls.proof).catch(() => null);
    if (proof) showVerdict(this, proof);
    else this.notice.flash(this.config.text.failed);
  }

  async #submit(form, submitter) {
    const fields = Object.fromEntries(new FormData(form));
    if (submitter?.name) fields[submitter.name] = submitter.value;
    if ("moves" in form.dataset) return this.screen.chooser.choose(this.screen.offerOf(submitter));
    if ("play" in form.dataset) return this.#play({ do: "roll" });
    if ("hint" in form.dataset) return this.screen.chooser.askForHint();
    if ("quick" in form.dataset) return this.link.send({ do: fields.do, key: fields.key });
    if ("savesItself" in form.dataset) return this.#save(form, fields);
    if ("seatCode" in form.dataset) return showSeatCode(this, form.action, fields);

    const dialog = this.root.querySelector(`[data-confirm="${fields.do}"]`);
    const isCostly = this.isUnderWay || this.config.leaving_ends_it;
    if (dialog && isCostly && !fields.confirmed) return dialog.showModal();
    dialog?.close();
    if ("busy" in form.dataset) return;
    form.dataset.busy = "";
    markSent(form);
    await ("opensTable" in form.dataset ? this.openTable(form.action, fields) : this.link.submit(fields));
    delete form.dataset.busy;
  }

  /** Post a form that opens another table, and show that one in place of this. */
  async openTable(url, fields) {
    const answer = await this.http.post(url, fields).catch(() => null);
    if (answer?.part) await this.link.fetchPart(answer.part);
    else this.onRefusal(answer?.refused ?? { code: "failed", message: this.config.text.failed });
  }

  /** One save at a time, so that an earlier change cannot overtake a later one. */
  async #save(form, fields) {
    markSent(form);
    form.dataset.unsent = JSON.stringify(fields);
    if ("busy" in form.dataset) return;
    form.dataset.busy = "";
    while ("unsent" in form.dataset) {
      const latest = JSON.parse(form.dataset.unsent);
      delete form.dataset.unsent;
      await this.link.submit(latest);
    }
    delete form.dataset.busy;
  }

  /** Send a move, or take one step of a longer turn. */
  choose(offer) {
    if (offer?.changes) return this.screen.turn.take([offer]);
    if (offer) this.#play({ do: "move", action: offer.action });
  }

  async #play(command) {
    if (!this.screen.awaits(command.do) || (command.do === "roll" && this.screen.draft?.hasSteps)) return;
    this.screen.lock();
    if (this.latest.stage !== "seeding") return this.#sendAction(command, this.screen.shown.after);
    // The first action waits until the match is open and any seeds are in.
    this.#firstAction = command;
    await this.openMatch();
  }

  /** Until this is called, a solo page shows only an opening position. */
  async openMatch() {
    if (this.config.match || this.#isOpening) return;
    this.#isOpening = true;
    await this.link.open();
    this.#isOpening = false;
    // The match may need no seeds, or be an untouched one that has them already.
    this.#sendFirstAction();
  }

  #sendFirstAction() {
    if (!this.#firstAction || this.latest.stage !== "playing") return;
    const command = this.#firstAction;
    this.#firstAction = null;
    this.screen.lock();
    this.#sendAction(command, 0);
  }

  #sendAction(command, after) {
    this.screen.sentAfter = after;
    this.link.send({ ...command, after });
  }
}
