// A tap often brings up a new button under the finger. The second tap of a double tap must not press it.

const DOUBLE_TAP = { ms: 500, pixels: 40 };
// A hand that has been shown to the wrong person cannot be hidden again, and passing a phone takes a moment.
const UNCOVER_MS = 2500;

export function ignoreDoubleTaps({ root, screen, signal }) {
  let last = null;

  const isSecondTap = (event, control) => {
    const ms = control.dataset.do === "uncover" ? UNCOVER_MS : DOUBLE_TAP.ms;
    if (!last || event.timeStamp - last.event.timeStamp >= ms) return false;
    const { clientX, clientY, detail } = last.event;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    // A click from a key has no `detail`, and no place.
    if (detail && event.detail ? distance > DOUBLE_TAP.pixels : detail !== event.detail) return false;
    // Roll is next to the dice, and the last of them is often kept just before it.
    if (last.control.matches("[data-hold]")) return false;
    if (control !== last.control) return true;
    const latest = screen.shown.log.at(-1);
    const haveOthersPlayed = latest && !screen.config.seats.includes(latest.seat);
    return last.hasPlayed && !(haveOthersPlayed && latest.number > last.after);
  };

  const onClick = (event) => {
    const control = event.target.closest?.("a, button, [data-board]");
    if (!control || !event.isTrusted) return;
    // Steps and holds can be undone, and are often tapped in a row.
    const isStep = control.matches("[data-hold]") || screen.turn?.isStep(control, event);
    if (root.contains(control) && !(isStep && last?.isStep) && isSecondTap(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      // However long someone keeps tapping, it takes a pause to choose a move.
      if (control.matches(".ba-move:not([data-do])")) last.event = event;
    } else {
      const hasPlayed = control.matches("[data-roll]")
        ? control.matches("[aria-disabled=false]") || screen.awaits("roll")
        : control.matches("[data-board]") && screen.chooser?.commits(event);
      last = { event, control, hasPlayed, isStep, after: screen.shown.after };
    }
  };

  const onKey = (event) => {
    if (event.key === "Tab") last = null;
    // Enter clicks again and again while it is held down.
    else if (event.key === "Enter" && event.repeat && event.target.matches(".ba-move"))
      event.preventDefault();
  };

  // On the window, because a tap outside the table may open its dialog.
  window.addEventListener("click", onClick, { signal, capture: true });
  root.addEventListener("keydown", onKey, { signal });
}
