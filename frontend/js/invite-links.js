// An invite link is a page's address with #arcade=<slug>:<code>. A frame on a page without embed.js
// sees only the page's referrer, which has no fragment, so its links have that in the query.

/** The invite in a URL's fragment, or null. */
export const inviteInFragment = ({ hash }) => read(new URLSearchParams(hash.slice(1)));

/** The invite in a URL's query, or null. */
export const inviteInQuery = ({ search }) => read(new URLSearchParams(search));

function read(fields) {
  const [, listing, code] = fields.get("arcade")?.match(/^([\w-]+):([0-9A-Za-z-]+)/) ?? [];
  return code ? { listing, code: code.replaceAll("-", "").toUpperCase() } : null;
}
