// "Your games", below a frame's table. A row opens in the frame.

import { Http } from "../net/http.js";
import { OwnLists } from "../own-lists.js";
import { showTop } from "../view/in-view.js";

export function offerOwnGames(stage, url) {
  const details = document.querySelector("[data-own-games]");
  const lists = new OwnLists(details, new Http(), url, ({ code }) => {
    stage.open(code).then(() => showTop(stage.table), stage.sayFailed);
    return true;
  });
  let listed = "";
  const shown = ({ config, latest }) => `${config.code} ${latest.stage}`;

  async function refresh(from) {
    listed = shown(stage.table);
    await lists.refresh(from);
  }
  const follow = (table) => details.open && shown(table) !== listed && refresh();

  // The list unfolds by itself when it is the way back to a table that is not on show.
  stage.onOpened = async () => {
    const { table } = stage;
    if (!table.observers.includes(follow)) table.observers.push(follow);
    await refresh(url);
    const rows = [...details.querySelectorAll("[data-code]")];
    if (rows.some((row) => row.dataset.code !== table.config.code)) details.open = true;
  };
  details.querySelector("summary").addEventListener("click", () => !details.open && stage.table && refresh());
}
