// The Copy and Share buttons beside a room's link.

export function offerInvite(table) {
  const { root } = table;
  root.toggleAttribute("data-can-share", Boolean(navigator.share));
  table.on("click", async (event) => {
    const field = root.querySelector("[data-invite]");
    if (event.target.closest("[data-share]")) {
      // The promise is rejected when someone closes the share sheet, which is no error.
      navigator.share({ title: root.getAttribute("aria-label"), url: field.value }).catch(() => {});
    } else if (event.target.closest("[data-copy]")) {
      const { text } = table.config;
      table.notice.flash((await copy(field)) ? text.copied : text.copy_by_hand);
    }
  });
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
