// What a table's forms and buttons do while the script runs.

import { showVerdict } from "./dice/check.js";
import { showSeatCode } from "./view/seat-code.js";
import { markSent } from "./view/typing.js";
import { showWholeLog } from "./view/whole-log.js";

export function answerForms(table) {
  table.on("submit", (event) => {
    if (event.target.matches("[method=dialog], [data-friends]")) return;
    event.preventDefault();
    submit(table, event.target, event.submitter);
  });
  table.on("change", ({ target: { form } }) => {
    if (form && "savesItself" in form.dataset) submit(table, form);
  });
  table.on("click", (event) => {
    if (event.target.closest("[data-sign-in]")) askToSignIn(table, event);
    if (event.target.closest("[data-check-dice]")) checkDice(table);
    const { asks } = event.target.closest("[data-asks]")?.dataset ?? {};
    if (asks) table.root.querySelector(`[data-confirm="${asks}"]`).showModal();
    event.target.closest("dialog [data-back]")?.closest("dialog").close();
    event.target.closest("[data-put-aside]")?.closest(".ba-result").toggleAttribute("data-aside");
  });
}

/** The host's page may want to do this in its own way, so it goes out as an event. */
function askToSignIn(table, event) {
  event.preventDefault();
  for (const observer of table.observers)
    observer(table, { code: "sign_in", url: table.config.urls.sign_in });
}

async function checkDice(table) {
  const proof = await table.http.getJson(table.config.urls.proof).catch(() => null);
  if (proof) showVerdict(table, proof);
  else table.notice.flash(table.config.text.failed);
}

async function submit(table, form, submitter) {
  const { screen, link, root } = table;
  const fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  if ("moves" in form.dataset) return screen.chooser.choose(screen.offerOf(submitter));
  if ("play" in form.dataset) return table.roll();
  if ("hint" in form.dataset) return screen.chooser.askForHint();
  if ("quick" in form.dataset) return link.send({ do: fields.do, key: fields.key });
  if ("savesItself" in form.dataset) return save(link, form, fields);
  if ("wholeLog" in form.dataset) return showWholeLog(table);
  if ("seatCode" in form.dataset) return showSeatCode(table, form.action, fields);

  const dialog = root.querySelector(`[data-confirm="${fields.do}"]`);
  const isCostly = table.isUnderWay || table.config.leaving_ends_it;
  if (dialog && isCostly && !fields.confirmed) return dialog.showModal();
  dialog?.close();
  if ("busy" in form.dataset) return;
  form.dataset.busy = "";
  markSent(form);
  await ("opensTable" in form.dataset ? table.openTable(form.action, fields) : link.submit(fields));
  delete form.dataset.busy;
}

/** One save at a time, so that an earlier change cannot overtake a later one. */
async function save(link, form, fields) {
  markSent(form);
  form.dataset.unsent = JSON.stringify(fields);
  if ("busy" in form.dataset) return;
  form.dataset.busy = "";
  while ("unsent" in form.dataset) {
    const latest = JSON.parse(form.dataset.unsent);
    delete form.dataset.unsent;
    await link.submit(latest);
  }
  delete form.dataset.busy;
}
