// Steps through a finished match. Until its frames have loaded, the buttons work as a plain form.

import { getJson } from "./net/http.js";
import { readConfig } from "./view/regions.js";
import { Screen } from "./view/screen.js";

const root = document.querySelector("[data-replay]");
const config = readConfig(root);
const slider = root.querySelector("input[type=range]");
const screen = new Screen(root);
const { frames } = await getJson(location.pathname);

function show() {
  screen.enqueue(frames[slider.value]);
}

screen.configure(config, config.update);
slider.addEventListener("input", show);
slider.form.addEventListener("submit", (event) => {
  event.preventDefault();
  slider.stepUp(Number(event.submitter.dataset.by));
  show();
});
