// What a cup's page, tag and frame share as they keep its bracket current.

import { sleep } from "./lifecycle.js";

const chosen = new WeakMap();

/** Calls `refresh` as often as the cup asks for, while it can be seen and until it is over. */
export async function keepCurrent(root, refresh, signal) {
  const seconds = () => root.querySelector("[data-refresh]")?.dataset.refresh;
  const refreshIfSeen = () => seconds() && !document.hidden && refresh();
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  while (seconds()) {
    await sleep(1000 * seconds(), signal);
    await refreshIfSeen();
  }
}

/** Calls `replace`, and keeps the focus and the rounds that the visitor has opened or closed. */
export function keepRounds(root, replace) {
  const rounds = () => [...root.querySelectorAll("[data-round]")];
  const controls = () => [...root.querySelectorAll("a, button, summary")];
  const { sent = rounds().map((each) => each.open), own = {} } = chosen.get(root) ?? {};
  rounds().forEach(({ open }, index) => (open !== sent[index] || index in own) && (own[index] = open));
  const focused = controls().indexOf(document.activeElement);
  const words = document.activeElement?.textContent;
  replace();
  chosen.set(root, { sent: rounds().map((each) => each.open), own });
  rounds().forEach((round, index) => (round.open = own[index] ?? round.open));
  if (focused < 0) return;
  const next = controls().find((each, index) => index >= focused && each.textContent === words);
  (next ?? controls()[focused])?.focus({ preventScroll: true });
}
