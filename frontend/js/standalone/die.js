const FACES = 6;
// 256 is no multiple of 6, so the last four bytes would favour the low faces.
const FAIR_BYTES = 256 - (256 % FACES);

export function rollDie() {
  for (;;) {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < FAIR_BYTES) return (byte % FACES) + 1;
  }
}
