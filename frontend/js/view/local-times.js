// The server writes a moment in its own time zone. This puts it into the visitor's.

const STYLE = { dateStyle: "medium", timeStyle: "short" };

export function showLocalTimes(root, language) {
  for (const line of root.querySelectorAll("[data-moment]")) {
    line.querySelector("b").textContent = new Date(line.dataset.moment * 1000).toLocaleString(
      language,
      STYLE,
    );
    delete line.dataset.moment;
  }
}
