// On a game's page, a choice under Options sets up the board above, and goes into the page's address.

import { redirectWaysBack } from "./view/ways-back.js";

export function followOptions(table) {
  const form = document.querySelector("[data-board-options]");
  if (!form) return;
  const problem = form.querySelector(".ba-problem");
  let requests = 0;

  async function setUp() {
    const number = ++requests;
    // A roll that came now would be played with the old options.
    table.root.toggleAttribute("inert", true);
    const answer = await fetchPage(table.http, form).catch(() => ({ hasFailed: true }));
    if (number !== requests) return;
    table.root.removeAttribute("inert");
    problem.textContent = answer.hasFailed ? table.config.text.failed : (answer.problem ?? "");
    if (answer.hasFailed) form.reset();
    if (answer.page) show(table, form, answer);
  }

  async function onChange() {
    if (!table.config.ends_with_page || !table.isUnderWay || (await agreesToLoseRound())) setUp();
    else form.reset();
  }

  form.addEventListener("change", onChange, { signal: table.signal });
}

async function fetchPage(http, form) {
  const { page, problem, refused } = await http.post(form.action, [...new FormData(form), ["show", ""]]);
  if (!page) return { problem: problem ?? refused?.message };
  const template = document.createElement("template");
  template.innerHTML = await http.getHtml(page);
  return { page, fresh: template.content };
}

function agreesToLoseRound() {
  const dialog = document.querySelector("[data-confirm-options]");
  dialog.returnValue = "";
  dialog.onclick = ({ target }) => target.matches("button") && dialog.close(target.value);
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "change")));
}

function show(table, form, { page, fresh }) {
  table.link.leaveRound();
  table.adopt(fresh.querySelector("[data-table]").outerHTML);
  for (const selector of ["[data-guide-link]", "[data-board-options] summary .ba-muted"])
    document.querySelector(selector).replaceWith(fresh.querySelector(selector));
  // A reset now leads back to the choices that the board has.
  for (const input of form.querySelectorAll("input")) input.defaultChecked = input.checked;
  history.replaceState(history.state, "", page);
  redirectWaysBack(location.pathname);
}
