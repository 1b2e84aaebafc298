// The dialog with every line of the log.

import { logItem } from "./panel.js";

export async function showWholeLog(table) {
  const { root, config, link, http } = table;
  const fetched = () => config.urls.log && http.getJson(config.urls.log).catch(() => ({}));
  const { lines } = link.wholeLog?.() ?? ((await fetched()) || { lines: [] });
  if (!lines) return table.notice.flash(config.text.failed);

  const dialog = root.querySelector("[data-log-dialog]");
  const list = dialog.querySelector("ol");
  // The server has bots' plays that this screen is yet to show.
  const shown = lines.filter(({ number }) => number <= table.screen.shown.after);
  list.replaceChildren(...shown.map((line) => logItem(line, config.colours)).reverse());
  if (dialog.open) return;
  // An admin may erase a name that these lines have.
  const names = String(table.screen.shown.names);
  const closeIfRenamed = () => names === String(table.screen.shown.names) || dialog.close();
  table.observers.push(closeIfRenamed);
  const forget = () => {
    table.observers.splice(table.observers.indexOf(closeIfRenamed), 1);
    list.replaceChildren();
  };
  dialog.addEventListener("close", forget, { once: true });
  dialog.showModal();
}
