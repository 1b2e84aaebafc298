// Asks before one of the arcade's own links or forms takes away a round that ends with its page.

// A host's links are outside all of these, and are left alone.
const OURS = ".ba-page, .ba-inline, .ba-site-header, .ba-table, [data-standalone-link], [data-lists]";

export function askBeforeLeaving(table) {
  const { root, signal } = table;
  const dialog = () => root.querySelector("[data-confirm=leave-page]");
  let held = null;

  const ask = (event) => {
    const control = event.target.closest?.("a[href], button");
    // Enter in a form's field clicks its button too. The click that follows a yes is not trusted.
    if (!event.isTrusted || !table.config.match || !table.isUnderWay || !dialog() || !control?.closest(OURS))
      return;
    if (event.defaultPrevented || !replacesPage(control, event)) return;
    event.preventDefault();
    event.stopPropagation();
    held = control;
    if (!dialog().open) dialog().showModal();
    if (control.ownerDocument !== document) window.frameElement.scrollIntoView({ block: "nearest" });
  };
  // One of the arcade's own pages may hold the game in a frame.
  for (const page of [document, window.frameElement?.ownerDocument])
    page?.addEventListener("click", ask, { signal, capture: true });

  table.on("click", ({ target }) => {
    if (!target.closest("[data-leave-page]")) return;
    dialog().close();
    // The table may have been drawn anew while it asked.
    (held.isConnected ? held : root.querySelector("[data-friends] button"))?.click();
  });
}

/** With one of these keys held, a link opens elsewhere. */
export const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

function replacesPage(control, event) {
  if (control.matches("a"))
    return (
      isPlainClick(event) && !control.matches("[target=_blank], [download], [href^='#'], .ba-own-lists nav a")
    );
  if (control.type !== "submit" || !control.form) return false;
  // A table answers its other forms in place.
  return control.form.matches("[data-friends]") || !control.closest(".ba-table, [data-lists]");
}
