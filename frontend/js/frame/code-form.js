// "Got a code?", below a frame's table.

import { showTop } from "../view/in-view.js";
import { readConfig } from "../view/regions.js";

const CODE_LENGTH = 10;

/** As with an invite link, the frame shows only the tables of a listing with one of these `slugs`. */
export function answerCodeForm(stage, slugs) {
  const form = document.querySelector("[data-code-form]");
  const notFound = document.querySelector("[data-lost-invite]");

  async function go(code) {
    const { table } = stage;
    const html = code.length === CODE_LENGTH && (await stage.htmlOf(code));
    notFound.hidden = Boolean(html) && slugs.includes(readConfig(table.regions.parse(html)).listing);
    if (!notFound.hidden) return notFound.scrollIntoView({ block: "nearest" });
    table.adopt(html);
    form.reset();
    form.parentElement.open = false;
    showTop(table);
  }

  form.addEventListener("submit", () => {
    const code = form.elements.code.value.replace(/.*(:|\/tables\/)|[^0-9a-z]/gi, "").toUpperCase();
    if (stage.table) go(code).catch(stage.sayFailed);
  });
}
