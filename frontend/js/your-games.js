// {% arcade_your_games %}, which is only a link until it has the visitor's own lists.

import { defineElement } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { fetchPersonal } from "./net/personal.js";
import { OwnLists } from "./own-lists.js";
import { showInTag, tables } from "./tag.js";

defineElement("board-arcade-your-games", async (root, signal) => {
  const { source } = root.dataset;
  const http = new Http(signal, root.lang);
  const lists = new OwnLists(root, http, source, showInTag);
  // A library's snapshot of the page may hold the lists of someone who has since signed out.
  lists.clear();
  const { html } = await fetchPersonal(root, signal, () => http.getHtml(source));
  if (html) lists.show(html);
  tables.addEventListener("change", () => lists.refresh(), { signal });
  tables.addEventListener("play", ({ detail }) => lists.notePlay(detail), { signal });
});
