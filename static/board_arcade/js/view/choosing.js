// Help with choosing a move: the hint, and showing on the board what a button would do.

export function listen(table) {
  const { root, screen } = table;
  const highlight = () => {
    const states = [":hover", ":focus-visible", "[data-advised]"];
    const button = states.map((state) => root.querySelector(`.ba-move${state}`)).find(Boolean);
    screen.board.highlight(button?.value);
  };
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) table.on(type, highlight);
}

export async function askForHint(table) {
  const { screen, config } = table;
  const hint = await table.http.getJson(config.urls.hint).catch(() => null);
  // The move may have been made meanwhile.
  if (!screen.awaits("move") || table.config.match !== config.match) return;
  if (!hint?.text) return table.notice.flash(hint?.refused?.message ?? config.text.failed);
  if (hint.after !== screen.shown.after) return;
  screen.panel.showAdvice(hint);
  screen.board.highlight(String(hint.from));
}
