// Shows each language's article as the game's page will.

import { previewWhileTyping, wasRefused } from "./previewing.js";

document.addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll("textarea.ba-article-field")) addPreview(field);
});

function addPreview(field) {
  const preview = Object.assign(document.createElement("div"), { className: "ba-article-preview" });
  // The admin's own styles for headings and lists do not reach into a shadow root.
  const root = preview.attachShadow({ mode: "open" });
  const styles = root.appendChild(document.createElement("div"));
  const page = root.appendChild(document.createElement("div"));
  field.closest(".form-row").append(preview);

  function show(answer) {
    if (!answer) return page.replaceChildren(field.dataset.failed);
    // Linking the stylesheet again would make the text flicker.
    if (!styles.hasChildNodes()) styles.innerHTML = answer.styles;
    page.innerHTML = answer.html;
    // Following a link in this tab would lose what was typed.
    for (const link of page.querySelectorAll("a")) link.target = "_blank";
  }

  const refresh = previewWhileTyping(field, field, () => [["article", field.value]], show);
  if (field.value && !wasRefused(field)) refresh();
}
