// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers have no crypto.subtle on plain HTTP, which
// is how a phone on a home network reaches the site.

const BLOCK_BYTES = 64;

const primes = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
const fractionBits = (number) => ((number % 1) * 2 ** 32) >>> 0;
const INITIAL = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND = primes.map((prime) => fractionBits(Math.cbrt(prime)));

const rotr = (word, bits) => (word >>> bits) | (word << (32 - bits));

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const input = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  input.setUint32(padded.length - 4, bytes.length * 8);

  const hash = Uint32Array.from(INITIAL);
  const words = new Uint32Array(64);
  for (let offset = 0; offset < padded.length; offset += BLOCK_BYTES) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        words[i] = input.getUint32(offset + 4 * i);
      } else {
        const [early, late] = [words[i - 15], words[i - 2]];
        const mixedEarly = rotr(early, 7) ^ rotr(early, 18) ^ (early >>> 3);
        const mixedLate = rotr(late, 17) ^ rotr(late, 19) ^ (late >>> 10);
        words[i] = words[i - 16] + mixedEarly + words[i - 7] + mixedLate;
      }
      const first = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + ROUND[i] + words[i];
      const second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (hash[i] += word));
  }
  return Uint8Array.from({ length: 32 }, (_, i) => hash[i >> 2] >>> (24 - 8 * (i & 3)));
}

/** `key` is at most one block long. */
export function hmac(key, message) {
  const pad = (mask) => Array.from({ length: BLOCK_BYTES }, (_, i) => (key[i] ?? 0) ^ mask);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...message])]);
}
