// A frame that has no game to show still says so in its page's theme and language.

import { showTheme, speak } from "./appearance.js";
import { Parent } from "./parent.js";

const frame = JSON.parse(document.querySelector("[data-frame] script").textContent);

new Parent(frame, {
  onSettings({ theme, language }) {
    showTheme(theme);
    speak(frame.words, language).catch(() => {});
  },
  onScroll() {},
});
