// The menus above the seats. They are <details>, so they open without a script too.

import { keep, recall } from "../storage.js";

export function watchMenus({ root, signal }) {
  const opened = () => root.querySelectorAll("[data-menu][open]");
  const closeUnlessInside = ({ target }) => {
    if (target.closest?.("dialog")) return;
    for (const menu of opened()) menu.open = menu.contains(target);
  };
  // Safari sends no click for a tap on something that is not a control.
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, closeUnlessInside, { signal });

  // A tap on the board that closes a menu is not meant as a move.
  let isClosing = false;
  const capture = { signal, capture: true };
  root.addEventListener("pointerdown", () => (isClosing = opened().length > 0), capture);
  const ignoreOnBoard = (event) =>
    isClosing && event.target.closest("[data-board]") && event.stopPropagation();
  document.addEventListener("click", ignoreOnBoard, capture);

  const onKey = ({ key, target }) => {
    if (key !== "Escape" || target.closest("dialog")) return;
    for (const menu of opened()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  };
  root.addEventListener("keydown", onKey, { signal });
}

/** Ties a checkbox in the settings to what the browser has stored. Returns its reader. */
export function storedSwitch(table, selector, key, isOnAtFirst) {
  const isOn = () => recall(key) ?? isOnAtFirst;
  const show = () => {
    const box = table.root.querySelector(selector);
    if (box) box.checked = isOn();
  };
  table.on("change", ({ target }) => target.matches(selector) && keep(key, target.checked));
  table.observers.push(show);
  show();
  return isOn;
}
