/** Small pieces of English that several pages need. */

import { formatNet } from "./amounts.js";

/** @import {Hand, Outcome} from "./protocol.js" */

/** @type {Record<Outcome, string>} */
const OUTCOMES = {
  natural: "Blackjack",
  win: "Win",
  push: "Push",
  lose: "Lose",
  bust: "Bust",
  surrender: "Surrender",
};
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/**
 * What is known of a hand's result, such as "Win" and "+25". Either may be empty.
 * @param {Pick<Hand, "natural" | "bust"> & Partial<Pick<Hand, "surrendered" | "outcome" | "net">>} hand
 */
export function verdict(hand) {
  const outcome = hand.outcome ?? (hand.bust ? "bust" : hand.natural ? "natural" : hand.surrendered ? "surrender" : null);
  return { outcome, word: outcome ? OUTCOMES[outcome] : "", amount: hand.net ? formatNet(hand.net) : "" };
}

/** @param {number} rank */
export function ordinal(rank) {
  return `${rank}${ENDINGS[ORDINALS.select(rank)] ?? "th"}`;
}

/**
 * @param {number} count
 * @param {string} noun One whose plural takes an s.
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
