// Steps through a finished match. Until its frames have loaded, the buttons work as a plain form.

import { defineElement } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { readConfig } from "./view/regions.js";
import { Screen } from "./view/screen.js";

defineElement("board-arcade-replay", async (root, signal) => {
  const config = readConfig(root);
  const slider = root.querySelector("input[type=range]");
  const { frames } = await new Http(signal, root.closest("[lang]").lang)
    .getJson(config.url)
    .catch(() => ({}));
  root.toggleAttribute("data-plain", !frames);
  if (!frames) return;

  const screen = new Screen(root, signal);
  const show = () => screen.enqueue(frames[slider.value]);
  const step = (event) => {
    event.preventDefault();
    slider.stepUp(Number(event.submitter.dataset.by));
    show();
  };
  screen.configure(config, frames[slider.value]);
  slider.addEventListener("input", show, { signal });
  root.addEventListener("submit", step, { signal, capture: true });
});
