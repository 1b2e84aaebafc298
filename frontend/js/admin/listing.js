// Shows only the options of the chosen game. The server ignores the others either way.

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

// Refuses a cover that is too large when it is chosen. Sending it could lose what was typed.

document.addEventListener("DOMContentLoaded", () => {
  const cover = document.querySelector("input#id_cover");
  if (!cover) return;
  const problem = document.createElement("p");
  problem.className = "errornote";
  problem.setAttribute("role", "alert");
  problem.textContent = cover.dataset.tooLarge;
  cover.addEventListener("change", () => {
    problem.remove();
    if (!(cover.files[0]?.size > Number(cover.dataset.maxBytes))) return;
    cover.value = "";
    cover.closest(".form-row").prepend(problem);
  });
});
