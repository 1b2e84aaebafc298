import { Table } from "../table.js";
import { keepOffline, offerInstall } from "./app.js";
import { LocalLink } from "./link.js";

const urls = JSON.parse(document.querySelector("[data-app] script").textContent);
const root = document.querySelector("[data-table]");

const table = new Table(root, LocalLink.reading(urls.data));
offerInstall(document.querySelector("[data-install]"), () => root.querySelector("[data-roll]").focus());
// The worker starts after the game has loaded, so that its downloads do not slow the first roll.
table.link.load().then(() => keepOffline(urls.worker, document.querySelector("[data-offline-ready]")));
