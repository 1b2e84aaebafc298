import { ServerLink } from "./net/link.js";
import { Table } from "./table.js";

// A page with two tables loads this module twice, but it runs once.
for (const root of document.querySelectorAll("[data-table]")) new Table(root, ServerLink);
