// "Got a code?", below a frame's table.

import { showTop } from "../view/in-view.js";
import { readConfig } from "../view/regions.js";

const CODE_LENGTH = 10;

/** As with an invite link, the frame shows only the tables of a listing with one of these `slugs`. */
export function answerCodeForm(stage, slugs) {
  const form = document.querySelector("[data-code-form]");
  const notFound = document.querySelector("[data-lost-invite]");
  const otherGame = document.querySelector("[data-other-game]");

  async function go(code) {
    const { table } = stage;
    const html = code.length === CODE_LENGTH && (await stage.htmlOf(code));
    notFound.hidden = Boolean(html);
    otherGame.hidden = !html || slugs.includes(readConfig(table.regions.parse(html)).listing);
    const problem = [notFound, otherGame].find((each) => !each.hidden);
    if (problem) return problem.scrollIntoView({ block: "nearest" });
    table.adopt(html);
    form.reset();
    form.parentElement.open = false;
    showTop(table);
  }

  form.addEventListener("submit", () => {
    if (stage.table) go(codeIn(form.elements.code.value)).catch(stage.sayFailed);
  });
}

/** The code in whatever was typed or pasted, as `read_code` finds it on the server. */
function codeIn(typed) {
  const linked = typed.match(/(?:\/tables\/|[#?&]arcade=[\w-]+(?::|%3A))([^/?#&]+)/i);
  return (linked?.[1] ?? typed).replace(/[^0-9a-z]/gi, "").toUpperCase();
}
