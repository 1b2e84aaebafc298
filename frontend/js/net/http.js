const TIMEOUT_MS = 10000;

/** Sent with every request. A frame puts its token here. */
export const headers = {};

const WAYS_ON = { bad_token: "sign_in", signed_out: "sign_in", damaged: "new_game", broken: "new_game" };

/** If asking again after this refusal cannot help, the name of what to offer instead. */
export const endsVisit = (refusal) => WAYS_ON[refusal?.code];

/** The server answered, but not with what was asked for. */
export class Rejected extends Error {
  constructor(status, refusal = null) {
    super(`HTTP ${status}`);
    this.status = status;
    this.refusal = refusal;
  }
}

const lastSegment = (url) => url.split("?")[0].match(/[^/]*\/?$/)[0];

export class Http {
  /** Requests are cancelled by `signal`, and answered in `language`. */
  constructor(signal, language = "") {
    this.signal = signal;
    this.language = language;
  }

  getHtml = (url) => this.#request(url, "text/html");
  getJson = (url) => this.#request(url, "application/json");
  post = (url, fields) => this.#request(url, "application/json", posting(fields));

  /** A post that is completed after its page has closed. Unlike sendBeacon, it can carry headers. */
  postOnLeaving(url, fields) {
    this.#fetch(url, "application/json", { ...posting(fields), keepalive: true }).catch(() => {});
  }

  async #request(url, accept, options) {
    const request = new AbortController();
    const cancel = () => request.abort();
    const timer = setTimeout(() => request.abort(new DOMException("Too slow", "TimeoutError")), TIMEOUT_MS);
    if (this.signal?.aborted) cancel();
    this.signal?.addEventListener("abort", cancel);
    try {
      return await this.#fetch(url, accept, { ...options, signal: request.signal });
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener("abort", cancel);
    }
  }

  async #fetch(url, accept, options) {
    const all = { "X-Arcade-Language": this.language, ...headers, Accept: accept };
    const response = await fetch(url, { headers: all, ...options });
    // A renamed listing redirects to the same route. Anything else is the host's sign-in page.
    if (response.redirected && lastSegment(response.url) !== lastSegment(url)) throw new Rejected(401);
    const isExpected = response.headers.get("Content-Type")?.startsWith(accept);
    if (isExpected && accept !== "text/html") return response.json();
    if (isExpected && response.ok) return response.text();
    const answer = await response.json().catch(() => null);
    throw new Rejected(response.status, answer?.refused);
  }
}

const posting = (fields) => ({ method: "POST", body: new URLSearchParams(fields) });
