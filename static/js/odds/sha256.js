/** SHA-256 (FIPS 180-4). Browsers withhold their own from pages on plain http. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @typedef {[number, number, number, number, number, number, number, number]} State */

/**
 * @param {Uint8Array} bytes
 * @returns {Uint8Array}
 */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  let state = START;
  for (let start = 0; start < padded.length; start += 64) state = compress(state, message, start);
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, index) => digest.setUint32(4 * index, word));
  return new Uint8Array(digest.buffer);
}

/**
 * @param {number[]} state
 * @param {DataView} message
 * @param {number} start
 */
function compress(state, message, start) {
  /** @type {number[]} */
  const schedule = [];
  const back = (/** @type {number} */ steps) => schedule.at(-steps) ?? 0;
  let working = state;
  ROUNDS.forEach((constant, round) => {
    const word =
      round < 16
        ? message.getUint32(start + 4 * round)
        : (back(16) + stir(back(15), 7, 18, 3) + back(7) + stir(back(2), 17, 19, 10)) | 0;
    schedule.push(word);
    const [a, b, c, d, e, f, g, h] = /** @type {State} */ (working);
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return state.map((word, index) => (word + (working[index] ?? 0)) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function turn(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * @param {number} word
 * @param {number} first
 * @param {number} second
 * @param {number} shift
 */
function stir(word, first, second, shift) {
  return turn(word, first) ^ turn(word, second) ^ (word >>> shift);
}
