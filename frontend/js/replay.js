// Steps through a finished match. Until its frames have loaded, the buttons work as a plain form.

import { defineElement, sleep } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { statesAfter } from "./states.js";
import { readConfig } from "./view/regions.js";
import { Screen } from "./view/screen.js";

const ADDRESS_RETRY_MS = 1000;

defineElement("board-arcade-replay", async (root, signal) => {
  const config = readConfig(root);
  const slider = root.querySelector("input[type=range]");
  const { messages } = await new Http(signal, root.closest("[lang]").lang)
    .getJson(config.url)
    .catch(() => ({}));
  root.toggleAttribute("data-plain", !messages);
  if (!messages) return;

  const states = [];
  for (const message of messages) states.push(...statesAfter(states.at(-1) ?? message, message));
  const frames = states.map((state, number) => {
    const result = number === states.length - 1 ? ` ${config.text.result}` : "";
    const status = config.text.step.replace("{number}", number) + result;
    // With no turn or stage nothing is awaited or celebrated, and all go at the usual pace.
    return { ...state, status, turn: null, stage: undefined, pace: undefined };
  });

  const screen = new Screen(root, signal);
  const show = () => screen.enqueue(frames[slider.value]);
  const step = (event) => {
    event.preventDefault();
    slider.stepUp(Number(event.submitter.dataset.by));
    // A review's graph follows the slider too.
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
  };
  screen.configure(config, frames[slider.value]);
  slider.addEventListener("input", show, { signal });
  slider.addEventListener("change", () => putStepInAddress(slider, signal), { signal });
  root.addEventListener("submit", step, { signal, capture: true });
});

/** A reload or a copied link then opens at the same step. */
function putStepInAddress(slider, signal) {
  const url = new URL(location.href);
  url.searchParams.set("step", slider.value);
  try {
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    // After many changes in a row, Safari throws and Chrome ignores the call.
  }
  if (url.href !== location.href)
    sleep(ADDRESS_RETRY_MS, signal).then(() => putStepInAddress(slider, signal));
}
