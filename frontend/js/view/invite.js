// The Copy and Share buttons beside a room's link, and the one that shares a result.

import { isPlainClick } from "./leaving.js";

export function offerInvite(table) {
  const { root } = table;
  root.toggleAttribute("data-can-share", Boolean(navigator.share));
  table.on("click", async (event) => {
    const field = root.querySelector("[data-invite]");
    const result = event.target.closest("[data-share-result]");
    if (result && isPlainClick(event)) {
      event.preventDefault();
      shareResult(table, result.href, result.dataset.shareResult);
    } else if (event.target.closest("[data-share]")) {
      // The promise is rejected when someone closes the share sheet, which is no error.
      navigator.share({ title: root.getAttribute("aria-label"), url: field.value }).catch(() => {});
    } else if (event.target.closest("[data-copy]")) {
      const { text } = table.config;
      table.notice.flash((await copy(field)) ? text.copied : text.copy_by_hand);
    }
  });
}

/** A frame may be denied both the share sheet and the clipboard. The result's own page then opens. */
async function shareResult({ notice, config }, url, text) {
  const refusal = navigator.share ? await navigator.share({ text, url }).catch((error) => error) : {};
  if (!refusal || refusal.name === "AbortError") return;
  try {
    await navigator.clipboard.writeText(url);
    notice.flash(config.text.copied);
  } catch {
    open(url, "_blank", "noopener");
  }
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard object, and a frame may be denied it.
    field.select();
    return document.execCommand("copy");
  }
}
