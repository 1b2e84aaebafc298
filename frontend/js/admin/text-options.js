// Shows what an option's text would give, while it is typed and before anything is saved.

const TYPING_PAUSE_MS = 300;

document.addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll("textarea[data-preview]")) addPreview(field);
});

function addPreview(field) {
  const row = field.closest(".form-row");
  const options = field.closest("fieldset");
  const preview = Object.assign(document.createElement("div"), { className: "ba-option-preview" });
  preview.setAttribute("aria-live", "polite");
  let latest = 0;
  let timer;

  async function refresh(extra = {}) {
    clearTimeout(timer);
    const asked = ++latest;
    const fields = [...new FormData(field.form)].filter(([name]) => /^(option-|csrf)/.test(name));
    const body = new URLSearchParams([...fields, ...Object.entries(extra)]);
    const answer = await fetch(field.dataset.preview, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => null);
    if (asked !== latest) return;
    if (!answer) return preview.replaceChildren(field.dataset.failed);
    if (answer.text !== undefined) replaceText(field, answer.text);
    preview.innerHTML = answer.html;
  }

  if (field.dataset.suggest) {
    const button = Object.assign(document.createElement("input"), { type: "button" });
    button.value = field.dataset.suggest;
    button.addEventListener("click", () => refresh({ suggest: "" }));
    row.append(button);
  }
  row.append(preview);
  options.addEventListener("input", () => {
    latest++;
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  // After a refused save, the reason is on the page already.
  if (!row.matches(".errors")) refresh();
}

/** As if it were typed, so that Undo brings back what was there. */
function replaceText(field, text) {
  const focused = document.activeElement;
  field.focus({ preventScroll: true });
  field.select();
  if (!document.execCommand("insertText", false, text)) field.value = text;
  focused?.focus({ preventScroll: true });
}
