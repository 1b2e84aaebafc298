// A WebSocket that reconnects by itself, also when the connection dies without a close event.

const LONGEST_WAIT_MS = 15000;
// For a bad pass or a broken table. The table's HTML brings a new pass, or says what happened.
const CLOSED_TO_ASK_AGAIN = [4401, 4410];
const CLOSED_AS_BUSY = [4429, 4503];

export class Socket {
  isLive = false;
  #socket = null;
  #failures = 0;
  #timer;

  /** `listener` has `pass()`, `onMessage(message, isFirst)`, `onDown()` and `renewPass()`. */
  constructor(path, listener, waits) {
    this.url = new URL(path, location.href);
    this.url.protocol = this.url.protocol.replace("http", "ws");
    this.listener = listener;
    this.waits = waits;
    this.connect();
  }

  connect() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => socket.send(JSON.stringify({ pass: this.listener.pass() }));
    socket.onclose = (event) => this.#retry(event.code);
    socket.onmessage = (event) => {
      const isFirst = !this.isLive;
      this.isLive = true;
      this.#failures = 0;
      this.#retryUnlessHeardIn(this.waits.silence);
      this.listener.onMessage(JSON.parse(event.data), isFirst);
    };
    this.#retryUnlessHeardIn(this.waits.answer);
  }

  send(message, { expectsAnswer = false } = {}) {
    this.#socket.send(JSON.stringify(message));
    if (expectsAnswer) this.#retryUnlessHeardIn(this.waits.answer);
  }

  close() {
    clearTimeout(this.#timer);
    this.isLive = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #retryUnlessHeardIn(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), seconds * 1000);
  }

  #retry(code) {
    this.close();
    // A busy server sends a refusal before it closes. That reset the count, but we must still back off.
    if (CLOSED_AS_BUSY.includes(code)) this.#failures = Math.max(this.#failures, 4);
    // The random part keeps all browsers from reconnecting at once after a restart.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.connect(), wait);
    if (CLOSED_TO_ASK_AGAIN.includes(code)) this.listener.renewPass();
    this.listener.onDown();
  }
}
