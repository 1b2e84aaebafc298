// Counts a room's turn clock down.

const URGENT_SECONDS = 10;

export function listen({ root, screen, signal, observers }) {
  let timer;
  const draw = () => {
    const face = root.querySelector("[data-clock]");
    if (!face) return;
    const seconds = screen.shown.clock;
    // The device's date is not used, because it may be wrong.
    const left = Math.max(0, Math.ceil(seconds - (performance.now() - screen.shownSince) / 1000));
    face.hidden = seconds == null;
    face.textContent = seconds == null ? "" : left;
    face.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
  };
  const restart = () => {
    clearInterval(timer);
    draw();
    if (screen.shown.clock != null && !signal.aborted) timer = setInterval(draw, 250);
  };
  observers.push(restart);
  signal.addEventListener("abort", () => clearInterval(timer));
  restart();
}
