// The way to the server: a socket when there is one, and form posts with polling when there is not.

import { Rejected, endsVisit } from "./http.js";
import { Socket } from "./socket.js";

const POLL_MS = { least: 60, room: 1200, solo: 4000, failing: 10000 };

export class ServerLink {
  #socket = null;
  #identity = "";
  #waiting = [];
  #isPolling = false;
  #pollTimer;
  #failedPolls = 0;

  constructor(table) {
    this.table = table;
    const recheck = () => !document.hidden && this.#recheck();
    const { signal } = table;
    document.addEventListener("visibilitychange", recheck, { signal });
    addEventListener("online", recheck, { signal });
    addEventListener("offline", () => this.#socket?.connect(), { signal });
    addEventListener("pagehide", (event) => !event.persisted && this.#leaveWithPage(), { signal });
    signal.addEventListener("abort", () => this.stop());
  }

  /** Connect, or reconnect if the table's config now names another match, person or language. */
  follow() {
    const { match, people, language, urls, waits } = this.table.config;
    const identity = `${match} ${people} ${language}`;
    if (identity === this.#identity || this.table.signal.aborted) return;
    this.stop();
    this.#identity = identity;
    if (!match) return;
    this.#pollTimer = setTimeout(() => this.onDown(), waits.socket * 1000);
    this.#socket = new Socket(urls.socket, this, waits);
  }

  /** Close the socket and stop polling until the next `follow`. */
  stop() {
    this.#socket?.close();
    this.#stopPolling();
    this.#identity = "";
    this.#waiting = [];
    this.#socket = null;
  }

  /** Create the match that the opening position stands for. */
  async open() {
    const answer = await this.#post({});
    if (answer?.part) await this.fetchPart(answer.part);
  }

  /** A roll, move, seed or reaction. It waits here until the socket is live or polling has begun. */
  send(command) {
    if (this.#socket?.isLive) this.#socket.send(command, { expectsAnswer: command.do !== "seed" });
    else if (this.#isPolling) this.#post(command);
    else this.#waiting.push(command);
  }

  /** Any other form. It goes over HTTP, because joining may have to set a cookie. */
  async submit(fields) {
    if (!this.table.config.match) return;
    const answer = await this.#post(fields);
    if (answer) await this.fetchPart(undefined, { resets: answer.refused && fields.do });
  }

  async fetchPart(url = this.table.config.urls.part, options = {}) {
    const { match } = this.table.config;
    try {
      const html = await this.table.http.getHtml(url);
      // A slow answer must not bring back a match that the table has moved on from.
      if (this.table.config.match === match) this.table.adopt(html, options);
    } catch (error) {
      // No table can be shown, whereas a post that is refused for these reasons may be tried again.
      if (error.refusal?.code === "game_failed") error.refusal.code = "broken";
      if ([402, 403, 423, 451].includes(error.status)) error.status = 401;
      this.#report(error);
    }
  }

  pass = () => this.table.config.pass;
  renewPass = () => this.fetchPart();

  onMessage(message) {
    this.#stopPolling();
    this.table.onConnection("socket");
    if (message.type === "state") this.table.receive(message);
    else if (message.type === "refused") this.table.onRefusal(message);
    else if (message.type === "renew") this.#renew();
    else this.#answerBeat(message);
    this.#sendWaiting();
  }

  /** Shows that the host still lets this visitor in. If it does not, the server soon closes the socket. */
  async #renew() {
    const socket = this.#socket;
    const answer = await this.table.http.getJson(this.table.config.urls.renew).catch(() => null);
    if (answer?.pass && socket.isLive) socket.send(answer);
  }

  #answerBeat({ word, version }) {
    this.#socket.send({ do: "beat", word });
    // A heartbeat with a newer version means that a push was lost.
    if (version > this.table.version) this.#socket.send({ do: "sync" });
  }

  onDown() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    this.#sendWaiting();
    this.#poll();
  }

  #sendWaiting() {
    for (const command of this.#waiting.splice(0)) this.send(command);
  }

  #recheck() {
    if (this.#socket?.isLive) return this.#socket.send({ do: "sync" }, { expectsAnswer: true });
    this.#socket?.connect();
    if (this.#isPolling) this.#poll();
  }

  #poll() {
    clearTimeout(this.#pollTimer);
    this.#post({ do: "poll" });
  }

  /** An answer with no news has no state, and says itself when the table next acts. */
  #planPoll(seconds = this.table.latest.due) {
    clearTimeout(this.#pollTimer);
    const { config, latest } = this.table;
    if (!this.#isPolling || (config.solo && latest.stage === "over")) return;
    const usual = config.solo && config.seats.length ? POLL_MS.solo : POLL_MS.room;
    const due = config.seats.length ? (seconds ?? Infinity) * 1000 : Infinity;
    const wait = this.#failedPolls
      ? Math.min(POLL_MS.failing, 500 * 2 ** this.#failedPolls)
      : Math.max(POLL_MS.least, Math.min(usual, due));
    this.#pollTimer = setTimeout(() => this.#poll(), wait);
  }

  #stopPolling() {
    this.#isPolling = false;
    clearTimeout(this.#pollTimer);
  }

  async #post(fields, isRepeat = false) {
    const { config, version, http } = this.table;
    let answer;
    try {
      answer = await http.post(config.urls.act, this.#withCsrf({ ...fields, version }));
      if (this.table.config.match !== config.match) return answer;
      this.#failedPolls = 0;
      if (this.#isPolling) this.table.onConnection("polling");
      if (answer.refused) this.table.onRefusal(answer.refused);
      for (const update of answer.updates ?? []) this.table.receive(update);
      // Without a socket, this is how a sign-out shows.
      if (answer.people && `${answer.people}` !== `${config.people}` && fields.do === "poll")
        this.fetchPart();
      return answer;
    } catch (error) {
      // Signing in from another tab replaces the CSRF token.
      if (error.status === 403 && config.urls.part && !isRepeat) {
        await this.fetchPart();
        return this.table.config.match === config.match ? await this.#post(fields, true) : null;
      }
      this.#failedPolls++;
      this.#report(error, fields.do === "poll");
      return null;
    } finally {
      if (this.#isPolling) this.#planPoll(answer?.due);
    }
  }

  #withCsrf(fields) {
    const token = this.table.root.querySelector("[data-config] input");
    return token ? { ...fields, [token.name]: token.value } : fields;
  }

  #report(error, isPoll = false) {
    if (this.table.signal.aborted) return;
    const { text } = this.table.config;
    if (error instanceof Rejected && error.status === 404) {
      this.#socket?.close();
      this.#stopPolling();
      this.table.onConnection("gone");
    } else if (endsVisit(error.refusal)) {
      this.table.onRefusal(error.refusal);
    } else if (error.status === 401) {
      this.table.onRefusal({ code: "signed_out", message: text.signed_out });
    } else if (this.#isPolling) {
      this.table.onConnection("offline");
    } else if (!isPoll) {
      this.table.onRefusal({ code: "failed", message: text.failed });
    }
  }

  #leaveWithPage() {
    const { config, latest } = this.table;
    if (config.ends_with_page && config.people?.length && latest.stage !== "over" && !this.table.ownsPage) {
      this.table.http.postOnLeaving(config.urls.act, this.#withCsrf({ do: "leave", confirmed: "on" }));
    }
  }
}
