// A visitor's HTTP side: cookies, a kept connection, and the static files that a page needs.

import { Agent, request } from "node:http";
import { gunzipSync } from "node:zlib";

const FILE_IN_PAGE = /(?:href|src)="(\/static\/[^"]+)"/g;
const IMPORT = /(?:from |import\()"(\.[^"]+\.js)"/g;

export const configIn = (html) => JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(html)[1]);

export class Browser {
  cookies = new Map();
  #files = new Set();
  #agent = new Agent({ keepAlive: true, maxSockets: 6, timeout: 4000 });

  constructor(port) {
    this.port = port;
  }

  /** Resolves to the text at `path`, after any redirect. With `fields` it posts them. */
  async fetch(path, fields, accept = "text/html") {
    const headers = {
      Accept: accept,
      "Accept-Encoding": "gzip",
      "Content-Type": "application/x-www-form-urlencoded",
      Cookie: [...this.cookies].map((pair) => pair.join("=")).join("; "),
      "X-CSRFToken": this.cookies.get("csrftoken") ?? "",
    };
    const options = { host: "127.0.0.1", port: this.port, path, headers, agent: this.#agent };
    const answer = await new Promise((answered, failed) =>
      request({ ...options, method: fields ? "POST" : "GET" }, answered)
        .on("error", failed)
        .end(fields && String(new URLSearchParams(fields))),
    );
    const body = Buffer.concat(await answer.toArray());
    for (const cookie of answer.headers["set-cookie"] ?? []) this.cookies.set(...cookie.split(/[=;]/, 2));
    if (answer.statusCode === 302) return this.fetch(answer.headers.location);
    if (answer.statusCode !== 200) throw new Error(`${answer.statusCode} for ${path}`);
    return String(answer.headers["content-encoding"] ? gunzipSync(body) : body);
  }

  /** Like `fetch`, and then loads every file that the page names and that this browser lacks. */
  async open(path, fields) {
    const html = await this.fetch(path, fields);
    await this.#loadAll(html, FILE_IN_PAGE, path);
    return html;
  }

  async #loadAll(text, pattern, base) {
    const paths = [...text.matchAll(pattern)].map(([, path]) => new URL(path, `http://x${base}`).pathname);
    const load = async (path) => {
      if (this.#files.has(path)) return;
      this.#files.add(path);
      await this.#loadAll(await this.fetch(path), IMPORT, path);
    };
    await Promise.all(paths.map(load));
  }

  close() {
    this.#agent.destroy();
  }
}
