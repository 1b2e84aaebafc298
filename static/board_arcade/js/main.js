import { watchForEvents } from "./events.js";
import { ServerLink } from "./net/link.js";
import { Table } from "./table.js";

// A page with two tables includes this module twice, but the browser runs it only once.
for (const root of document.querySelectorAll("[data-table]")) {
  const emit = (name, detail) => {
    const event = new CustomEvent(`board-arcade:${name}`, { detail, bubbles: true, cancelable: true });
    if (root.dispatchEvent(event) && name === "sign-in-wanted") location.assign(detail.url);
  };
  new Table(root, ServerLink, [watchForEvents(emit)]);
}
