// When sounds may play, and the switch that mutes them.

import { keep, recall } from "../storage.js";
import { playTune } from "./tunes.js";

export class Sound {
  #audio = null;

  constructor(root, signal) {
    this.root = root;
    const onChange = ({ target }) => {
      if (!target.matches("[data-sound]")) return;
      keep("muted", !target.checked);
      this.#enableAudio();
      this.play("enter");
    };
    root.addEventListener("change", onChange, { signal });
    // A browser allows sound only from a tap or a key.
    root.addEventListener("click", () => this.#enableAudio(), { signal, capture: true });
    signal.addEventListener("abort", () => this.#audio?.close());
  }

  get #isMuted() {
    const forced = this.root.closest("[data-muted=true], [data-muted=false]");
    return forced ? forced.dataset.muted === "true" : Boolean(recall("muted"));
  }

  showSwitch() {
    const box = this.root.querySelector("[data-sound]");
    if (box) box.checked = !this.#isMuted;
  }

  /** Plays a sound once now, or `times` times spread over `ms`, as for the steps of a walk. */
  play(name, { times = 1, ms = 0 } = {}) {
    // Some browsers count the tap that opened the page.
    if (document.hidden && !this.#audio)
      return void this.#enableAudio()?.then(() => document.hidden && this.play(name));
    // Notes given to a suspended context would all sound at once when it resumes.
    if (this.#isMuted || this.#audio?.state !== "running") return;
    playTune(this.#audio, name, times, ms);
  }

  #enableAudio() {
    if (this.#isMuted || !window.AudioContext) return;
    this.#audio ??= new AudioContext();
    return this.#audio.resume().catch(() => {});
  }
}
