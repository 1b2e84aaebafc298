// Keeps what someone is typing through a new rendering.
// A field's default value is the text that the server knows, so anything else is a draft.

const NAME_FIELD = "input[name=name]";

/** The name is no longer a draft, so the server's version may replace it until someone types again. */
export function markSent(form) {
  const field = form.querySelector(NAME_FIELD);
  if (!field) return;
  field.defaultValue = field.value;
  // Selected, so that typing the next player's name replaces it, even before the server answers.
  if (form.elements.another && field === document.activeElement) field.select();
}

/** Copies drafts and carets into `fresh`. Returns a map from each field to its new copy. */
export function carryDrafts(table, fresh) {
  const copies = new Map();
  for (const field of table.querySelectorAll(NAME_FIELD)) {
    const copy = [...fresh.querySelectorAll(NAME_FIELD)].find((each) => ownerOf(each) === ownerOf(field));
    if (!copy) continue;
    if (field.value !== field.defaultValue) copy.value = field.value;
    copy.setSelectionRange(field.selectionStart, field.selectionEnd);
    copies.set(field, copy);
  }
  return copies;
}

/**
 * Renew all of `region` but `field` and its ancestors. Taking a field out of the page
 * interrupts a phone's keyboard, and Chromium reports it as changed.
 */
export function replaceAround(field, copy, region) {
  field.defaultValue = copy.defaultValue;
  if (field.value !== copy.value) field.value = copy.value;
  let [kept, fresh] = [field, copy];
  while (kept !== region) {
    const [parent, freshParent] = [kept.parentNode, fresh.parentNode];
    const nodes = [...freshParent.childNodes];
    for (const node of [...parent.childNodes]) if (node !== kept) node.remove();
    kept.before(...nodes.slice(0, nodes.indexOf(fresh)));
    kept.after(...nodes.slice(nodes.indexOf(fresh) + 1));
    [kept, fresh] = [parent, freshParent];
  }
}

function ownerOf({ form }) {
  const { person, another } = form.elements;
  return person?.value ?? (another ? "another" : "newcomer");
}
