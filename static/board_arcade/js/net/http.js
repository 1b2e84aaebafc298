const TIMEOUT_MS = 10000;

/** Sent with every request. A frame puts its token here. */
export const headers = {};

/** Whether a refusal says that a frame's token is no longer good. Asking again cannot help. */
export const endsVisit = (refusal) => refusal?.code === "bad_token";

/** The server answered, but not with what was asked for. */
export class Rejected extends Error {
  constructor(status, refusal = null) {
    super(`HTTP ${status}`);
    this.status = status;
    this.refusal = refusal;
  }
}

async function request(url, accept, options = {}) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { headers: { ...headers, Accept: accept }, signal, ...options });
  const isExpected = response.headers.get("Content-Type")?.startsWith(accept);
  // A redirect leads to the host's sign-in page.
  if (response.redirected) throw new Rejected(401);
  if (isExpected && (response.ok || accept !== "text/html")) return response;
  const answer = await response.json().catch(() => null);
  throw new Rejected(response.status, answer?.refused);
}

export const getHtml = async (url) => (await request(url, "text/html")).text();

export const getJson = async (url) => (await request(url, "application/json")).json();

export async function post(url, fields) {
  const body = new URLSearchParams(fields);
  return (await request(url, "application/json", { method: "POST", body })).json();
}

/** A post that is completed after its page has closed. Unlike sendBeacon, it can carry headers. */
export function postOnLeaving(url, fields) {
  const body = new URLSearchParams(fields);
  request(url, "application/json", { method: "POST", body, keepalive: true }).catch(() => {});
}
