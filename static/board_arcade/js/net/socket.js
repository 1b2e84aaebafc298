// A WebSocket that reconnects by itself and notices when it has died without a word.

const SILENCE_MS = 25000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 15000;
const BAD_PASS = 4401;
const NOT_NOW = [4429, 4503];

export class Socket {
  isLive = false;
  #socket = null;
  #failures = 0;
  #timer;

  /** `listener` has `pass()`, `onMessage(message)`, `onDown()` and `renewPass()`. */
  constructor(path, listener) {
    this.url = new URL(path, location.href);
    this.url.protocol = this.url.protocol.replace("http", "ws");
    this.listener = listener;
    this.connect();
  }

  connect() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => socket.send(JSON.stringify({ pass: this.listener.pass() }));
    socket.onclose = (event) => this.#retry(event.code);
    socket.onmessage = (event) => {
      this.isLive = true;
      this.#failures = 0;
      this.#expect(SILENCE_MS);
      this.listener.onMessage(JSON.parse(event.data));
    };
    this.#expect(ANSWER_MS);
  }

  send(message, { isAnswered = false } = {}) {
    this.#socket.send(JSON.stringify(message));
    if (isAnswered) this.#expect(ANSWER_MS);
  }

  close() {
    clearTimeout(this.#timer);
    this.isLive = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #expect(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), milliseconds);
  }

  #retry(code) {
    this.close();
    // These follow a message, which has just reset the count.
    if (NOT_NOW.includes(code)) this.#failures = Math.max(this.#failures, 4);
    // The jitter keeps a restarted server from meeting every browser at once.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.connect(), wait);
    if (code === BAD_PASS) this.listener.renewPass();
    this.listener.onDown();
  }
}
