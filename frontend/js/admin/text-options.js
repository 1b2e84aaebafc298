// Shows what an option's text would give, while it is typed and before anything is saved.

import { previewWhileTyping, wasRefused } from "./previewing.js";

document.addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll("textarea.ba-option-field")) addPreview(field);
});

function addPreview(field) {
  const row = field.closest(".form-row");
  const preview = Object.assign(document.createElement("div"), { className: "ba-option-preview" });
  preview.setAttribute("aria-live", "polite");

  function show(answer) {
    if (!answer) return preview.replaceChildren(field.dataset.failed);
    if (answer.text !== undefined) replaceText(field, answer.text);
    preview.innerHTML = answer.html;
  }

  const options = () => [...new FormData(field.form)].filter(([name]) => name.startsWith("option-"));
  const refresh = previewWhileTyping(field, field.closest("fieldset"), options, show);

  if (field.dataset.suggest) {
    const button = Object.assign(document.createElement("input"), { type: "button" });
    button.value = field.dataset.suggest;
    button.addEventListener("click", () => refresh({ suggest: "" }));
    row.append(button);
  }
  row.append(preview);
  if (!wasRefused(field)) refresh();
}

/** As if it were typed, so that Undo brings back what was there. */
function replaceText(field, text) {
  const focused = document.activeElement;
  field.focus({ preventScroll: true });
  field.select();
  if (!document.execCommand("insertText", false, text)) field.value = text;
  focused?.focus({ preventScroll: true });
}
