// The part of a host page's address that names a tag's table.

import { inviteInFragment } from "./invite-links.js";

export const inviteInAddress = () => inviteInFragment(location);

/** Names this table in the address, or with no code none, so that a reload or Back finds it. */
export function showInAddress(slug, code) {
  const { pathname, search, hash } = location;
  // Anything but an invite or a place in the page may be the state of the host's own script.
  if (hash && !inviteInAddress() && !namesPlace(hash)) return;
  history.replaceState(history.state, "", pathname + search + (code ? `#arcade=${slug}:${code}` : ""));
}

/** The browser has encoded the letters of `hash`, and does the same for each id. */
const namesPlace = (hash) =>
  [...document.querySelectorAll("[id]")].some(({ id }) => new URL(`#${id}`, location.href).hash === hash);

/** Makes a sign-in page lead back to the invite too, which the server never sees. */
export function withWayBackToInvite(signInUrl) {
  if (!inviteInAddress()) return signInUrl;
  const url = new URL(signInUrl, location.href);
  for (const [name, value] of [...url.searchParams])
    if (value === location.pathname + location.search) url.searchParams.set(name, value + location.hash);
  return url.href;
}
