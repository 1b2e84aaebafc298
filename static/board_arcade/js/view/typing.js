// Keeps what someone is typing through a new rendering.
// A field's default value is the text that the server knows, so anything else is a draft.

const NAME_FIELD = "input[name=name]";

/** From now on the server's rendering of this form counts, until someone types again. */
export function markSent(form) {
  const field = form.querySelector(NAME_FIELD);
  if (!field) return;
  field.defaultValue = field.value;
  // The next player's name takes the place of this one, even before the answer is in.
  if (form.elements.another && field === document.activeElement) field.select();
}

/** Copies drafts and carets into `fresh`. Returns a map from each field to its twin there. */
export function carryDrafts(table, fresh) {
  const twins = new Map();
  for (const field of table.querySelectorAll(NAME_FIELD)) {
    const twin = [...fresh.querySelectorAll(NAME_FIELD)].find((each) => whose(each) === whose(field));
    if (!twin) continue;
    if (field.value !== field.defaultValue) twin.value = field.value;
    twin.setSelectionRange(field.selectionStart, field.selectionEnd);
    twins.set(field, twin);
  }
  return twins;
}

/**
 * Renew all of `region` but `field` and its ancestors. Taking a field out of the page
 * interrupts a phone's keyboard, and Chromium reports it as changed.
 */
export function replaceAround(field, twin, region) {
  field.defaultValue = twin.defaultValue;
  if (field.value !== twin.value) field.value = twin.value;
  let [kept, fresh] = [field, twin];
  while (kept !== region) {
    const [parent, freshParent] = [kept.parentNode, fresh.parentNode];
    const nodes = [...freshParent.childNodes];
    for (const node of [...parent.childNodes]) if (node !== kept) node.remove();
    kept.before(...nodes.slice(0, nodes.indexOf(fresh)));
    kept.after(...nodes.slice(nodes.indexOf(fresh) + 1));
    [kept, fresh] = [parent, freshParent];
  }
}

function whose({ form }) {
  const { person, another } = form.elements;
  return person?.value ?? (another ? "another" : "newcomer");
}
