/** The shuffle of docs/fair-shuffle.md, written again so that a browser can check the server. */

import { sha256 } from "./sha256.js";

export const DECK = [..."HSCD"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

const WORDS = 2 ** 32;
const encoder = new TextEncoder();

/** @param {string} seed */
export function commitmentOf(seed) {
  return Array.from(sha256(encoder.encode(seed)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string[]} cards
 * @param {string} seed
 * @param {string[]} contributions
 * @param {number} refill How many times the shoe has run out.
 */
export function shuffled(cards, seed, contributions, refill) {
  const lines = ["blackjack-shuffle-1", seed, refill, ...contributions];
  const stream = words(sha256(encoder.encode(lines.join("\n"))));
  const order = [...cards];
  for (let last = order.length - 1; last > 0; last--) {
    const bound = last + 1;
    let word = stream.next().value;
    while (word >= WORDS - (WORDS % bound)) word = stream.next().value;
    const pick = word % bound;
    [order[last], order[pick]] = /** @type {[string, string]} */ ([order[pick], order[last]]);
  }
  return order;
}

/**
 * @param {Uint8Array} key
 * @returns {Generator<number, never>}
 */
function* words(key) {
  const input = new Uint8Array(key.length + 8);
  input.set(key);
  for (let block = 0n; ; block++) {
    new DataView(input.buffer).setBigUint64(key.length, block);
    const digest = new DataView(sha256(input).buffer);
    for (let at = 0; at < digest.byteLength; at += 4) yield digest.getUint32(at);
  }
}
