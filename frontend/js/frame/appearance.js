// The theme and language of the frame's own page, which was loaded before its attributes were known.

import { Http, headers } from "../net/http.js";

let language = "";

export function showTheme(theme = "") {
  document.documentElement.dataset.baTheme = theme;
}

/** Asks for `wanted` in every request from now on, and rewrites the page's own sentences in it. */
export async function speak(url, wanted = "") {
  headers["X-Arcade-Language"] = encodeURIComponent(wanted);
  if (wanted === language) return;
  const { lang, dir, words } = await new Http().getJson(url);
  language = wanted;
  Object.assign(document.documentElement, { lang, dir });
  for (const node of document.querySelectorAll("[data-words]")) node.textContent = words[node.dataset.words];
}
