// Short synthesized sounds.

const VOLUME = 0.12;
const tune = (wave, gap, length, ...pitches) =>
  pitches.map((hertz, index) => ({ wave, at: index * gap, length, hertz }));
const SOUNDS = {
  roll: tune("triangle", 0.06, 0.04, 310, 240, 350, 210, 270),
  walk: tune("sine", 0, 0.06, 560),
  enter: tune("sine", 0.07, 0.1, 440, 660),
  glide: tune("triangle", 0.26, 0.05, 260, 420),
  drop: [0.33, 0.47].map((at) => ({ wave: "triangle", at, length: 0.08, hertz: 330, to: 140 })),
  appear: tune("sine", 0, 0.08, 480),
  flip: tune("sine", 0, 0.06, 700),
  climb: tune("triangle", 0.09, 0.12, 392, 440, 523, 587, 659, 784),
  slide: [{ wave: "triangle", at: 0, length: 0.6, hertz: 760, to: 150 }],
  captured: [{ wave: "sawtooth", at: 0, length: 0.28, hertz: 300, to: 70 }],
  sent_back: tune("triangle", 0.14, 0.2, 330, 220),
  arrive: tune("sine", 0.08, 0.25, 659, 784, 1047),
  turn: tune("sine", 0.11, 0.18, 660, 880),
  hurry: tune("square", 0.16, 0.07, 988, 988, 988),
  lose: tune("sine", 0.18, 0.3, 440, 392, 330),
  win: tune("triangle", 0.13, 0.34, 523, 659, 784, 1047, 784, 1047),
};

export function playTune(audio, name, times, ms) {
  for (let turn = 1; turn <= times; turn++) {
    const delay = times > 1 ? (turn * ms) / times / 1000 : 0;
    for (const note of SOUNDS[name] ?? []) sound(audio, note, delay);
  }
}

function sound(audio, { wave, at, length, hertz, to }, delay) {
  const start = audio.currentTime + delay + at;
  const tone = new OscillatorNode(audio, { type: wave });
  const envelope = new GainNode(audio, { gain: 0 });
  const { gain } = envelope;
  tone.connect(envelope).connect(audio.destination);
  tone.frequency.setValueAtTime(hertz, start);
  if (to) tone.frequency.exponentialRampToValueAtTime(to, start + length);
  gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.008);
  gain.exponentialRampToValueAtTime(VOLUME / 50, start + length);
  tone.start(start);
  tone.stop(start + length);
}
