// Asks the server what a field would give, while it is typed and before anything is saved.

const TYPING_PAUSE_MS = 300;

/**
 * Posts `values()` to the field's `data-preview` after each pause in the typing within `watched`.
 * `show` gets the latest answer, or null if there was none. The returned function asks at once.
 */
export function previewWhileTyping(field, watched, values, show) {
  let latest = 0;
  let timer;

  async function refresh(extra = {}) {
    clearTimeout(timer);
    const asked = ++latest;
    const body = new FormData();
    body.set("csrfmiddlewaretoken", field.form.elements.csrfmiddlewaretoken.value);
    for (const [name, value] of [...values(), ...Object.entries(extra)]) body.set(name, value);
    const answer = await fetch(field.dataset.preview, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => null);
    if (asked !== latest) return;
    if (answer) forgetRefusal(field);
    show(answer);
  }

  watched.addEventListener("input", () => {
    latest++;
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  return refresh;
}

/** After a refused save, the reason is on the page already. */
export function wasRefused(field) {
  return field.closest(".form-row").matches(".errors");
}

/** The preview now says what is wrong with the text, if anything still is. */
function forgetRefusal(field) {
  const row = field.closest(".form-row");
  row.classList.remove("errors");
  row.querySelector(".errorlist")?.remove();
  field.removeAttribute("aria-invalid");
}
