// Stand-ins for WebSocket and fetch. The test plays the server.

import { beforeEach } from "node:test";

import { settle } from "./time.js";

/** Every socket that the script has opened in this test, and every request that it has made. */
export const sockets = [];
export const requests = [];

class FakeSocket {
  sent = [];
  isClosed = false;

  constructor(url) {
    this.url = String(url);
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.isClosed = true;
  }

  accept() {
    this.onopen?.();
  }

  push(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  drop(code = 1006) {
    this.onclose?.({ code });
  }
}

function fakeFetch(url, options = {}) {
  return new Promise((resolve, reject) => {
    const respond = (response) => {
      resolve(response);
      return settle();
    };
    options.signal?.addEventListener("abort", () => reject(options.signal.reason));
    requests.push({
      url,
      options,
      fields: Object.fromEntries(options.body ?? []),
      respond,
      json: (value, status = 200) => respond(Response.json(value, { status })),
      html: (text, status = 200) =>
        respond(new Response(text, { status, headers: { "Content-Type": "text/html; charset=utf-8" } })),
      fail: () => respond(Promise.reject(new TypeError("Failed to fetch"))),
    });
  });
}

export function useFakeNetwork() {
  beforeEach(() => {
    sockets.length = requests.length = 0;
    globalThis.WebSocket = FakeSocket;
    globalThis.fetch = fakeFetch;
  });
}
