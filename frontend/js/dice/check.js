import { audit } from "./audit.js";

/** Recompute every roll of the finished match, and show the verdict and each player's faces. */
export function showVerdict(table, proof) {
  const { config, root } = table;
  const { verdict, step, faces } = audit(config, proof, table.diceNotes.saved);
  const sentence = proof.verdicts[verdict].replace("{step}", step);
  const report = root.querySelector("[data-dice-report]");
  report.hidden = false;
  report.dataset.diceReport = verdict;
  report.querySelector("[data-verdict]").textContent = sentence;
  report.querySelector("table")?.toggleAttribute("hidden", !faces);
  report.querySelectorAll("[data-faces]").forEach((row, seat) => {
    row.querySelectorAll("td").forEach((cell, face) => (cell.textContent = faces?.[seat][face]));
  });
  report.scrollIntoView({ block: "nearest" });
  table.screen.panel.announce(sentence);
}
