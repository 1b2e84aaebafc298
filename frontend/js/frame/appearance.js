// What the frame's own page shows, in which theme and language. It was loaded before those were known.

import { Http, headers } from "../net/http.js";

let language = "";

/** One of the page's sentences, in its present language. */
export const sentence = (name) => document.querySelector(`[data-words=${name}]`).textContent;

/** Shows the table, or one of the reasons why there is none. */
export function showOnly(name) {
  for (const node of document.querySelectorAll("[data-shows]")) node.hidden = node.dataset.shows !== name;
}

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
