/** A change of a table's settings, in words. */

import { formatChips } from "../amounts.js";
import { ngettext } from "../i18n.js";
import { DEALER, ratioText } from "./rules.js";

/** @import {Rules} from "../protocol.js" */

/** @type {Record<string, (value: any) => string>} */
const CHANGES = {
  seats: (count) => ngettext("%(count)s seat", "%(count)s seats", count),
  pace: (pace) => (pace === "in_turn" ? "players go in turn" : "everyone plays at once"),
  min_bet: (amount) => `minimum bet ${formatChips(amount)}`,
  max_bet: (amount) => `maximum bet ${formatChips(amount)}`,
  bet_seconds: (seconds) => `${seconds} seconds to bet`,
  turn_seconds: (seconds) => `${seconds} seconds a turn`,
  hints: (on) => (on ? "hints allowed" : "no hints"),
  dealer: (/** @type {Rules["dealer"]} */ rule) => DEALER[rule].print.toLowerCase(),
  natural_pays: (ratio) => `blackjack pays ${ratioText(ratio)}`,
  decks: (count) => ngettext("%(count)s deck", "%(count)s decks", count),
  double_on: (rule) => (rule === "any" ? "double on any two cards" : "double on 9 to 11"),
  double_after_split: (on) => `${on ? "" : "no "}doubling after a split`,
  split_on: (rule) => `split cards of one ${rule}`,
  max_hands: (count) => `split to ${count} hands`,
  resplit_aces: (on) => (on ? "aces split again" : "aces split once"),
  hit_split_aces: (on) => (on ? "split aces may hit" : "split aces get one card"),
  surrender: (on) => (on ? "surrender allowed" : "no surrender"),
  peek: (on) => (on ? "the dealer peeks" : "no hole card"),
  penetration: (share) => (share ? `shuffle after ${Math.round(share * 100)}% of the shoe` : "shuffle every round"),
};

/** @param {Record<string, unknown>} changed A `settings` event's new values. */
export function describeChanges(changed) {
  return Object.entries(changed).map(([key, value]) => CHANGES[key]?.(value) ?? key).join("; ");
}
