// Keeps the preview of the look up to date, and puts a colour picker beside each colour's field.

import "./pictures.js";

const TYPING_PAUSE_MS = 400;

document.addEventListener("DOMContentLoaded", () => {
  const button = document.querySelector("button[data-preview]");
  if (!button) return;
  const { form } = button;
  const frame = document.querySelector(`iframe[name="${button.formTarget}"]`);
  const pickers = new Map([...form.querySelectorAll("[data-picker]")].map((x) => [x, pickerFor(x)]));

  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => button.click(), TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", () => clearTimeout(timer));

  // Only the server knows which colour an empty field or a colour's name comes to.
  frame.addEventListener("load", () => {
    const swatches = JSON.parse(frame.contentDocument?.getElementById("swatches")?.textContent ?? "{}");
    for (const [field, picker] of pickers) {
      field.placeholder = swatches[field.name] ?? field.placeholder;
      if (picker !== document.activeElement) picker.value = field.placeholder;
    }
  });

  button.hidden = true;
  button.click();
});

function pickerFor(field) {
  const picker = Object.assign(document.createElement("input"), { type: "color", value: field.placeholder });
  picker.setAttribute("aria-label", field.dataset.picker);
  picker.addEventListener("input", () => (field.value = picker.value));
  field.after(picker);
  return picker;
}
