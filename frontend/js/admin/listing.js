// Shows only the options of the chosen game. The server ignores the others either way.

import "./pictures.js";

document.addEventListener("DOMContentLoaded", () => {
  const game = document.querySelector("select#id_game");
  if (!game) return;
  const show = () => {
    for (const options of document.querySelectorAll(".ba-game-options")) {
      options.hidden = !options.classList.contains(`ba-game-${game.value}`);
    }
  };
  game.addEventListener("change", show);
  show();
});
