// Where a frame's invite links lead, and the invite that has brought a visitor to a page without embed.js.

import { inviteInQuery } from "../invite-links.js";
import { keepForTab, recallForTab } from "../storage.js";

const FOLLOWED = "followed-invite";

/** What the server puts before a table's code to make its link, or "" to leave it to the server. */
export function inviteStart({ homes, listing }, { invite, isInviteChosen }) {
  const { lang } = document.documentElement;
  const home = isInviteChosen ? "" : (homes[lang] ?? homes[lang.split("-")[0]] ?? homes[""]);
  if (!home) return invite ? `${invite}#arcade=${listing}:` : "";
  // Parsing also encodes the letters that a header cannot hold.
  const [address] = new URL(home, location.href).href.split("#");
  const separator = invite ? "#" : address.includes("?") ? "&" : "?";
  return `${address}${separator}arcade=${listing}:`;
}

export function referredInvite() {
  const invite = document.referrer && inviteInQuery(new URL(document.referrer));
  return invite && invite.code !== recallForTab(FOLLOWED) ? invite : null;
}

/** The invite stays in such a page's address, and a reload must not lead back to it from a later table. */
export const followOnce = (code) => keepForTab(FOLLOWED, code);
