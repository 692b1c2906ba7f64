/** A game night in words and in order, for the big screen and the console. */

import { gettext, ngettext } from "../i18n.js";

/** @import {Night, Table} from "../protocol.js" */

/**
 * The seats from first place down. Those who tie stay in the order in which they came.
 * @param {Table} table
 */
export function byRank(table) {
  return Object.values(table.seats).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || a.id - b.id);
}

/** @param {Table} table A table that is known to be a game night. */
export function nightOf(table) {
  return /** @type {Night} */ (table.night);
}

/** @param {Night} night */
export function progressText({ stage, round, rounds }) {
  if (stage === "gathering") return gettext("Waiting to start");
  return stage === "over" ? gettext("Final standings") : gettext("Round %(round)s of %(rounds)s", { round, rounds });
}

/**
 * The seats that hold the room up. Only the final bet waits for someone who is away.
 * @param {Table} table
 */
export function awaitedSeats(table) {
  const finalBet = table.phase === "betting" && nightOf(table).hidden_bets;
  return Object.values(table.seats).filter((seat) => seat.question && (finalBet || !seat.away));
}

/** @param {Table} table */
export function awaitedText(table) {
  const { length } = awaitedSeats(table);
  return table.phase === "betting"
    // Translators: count is a number of players.
    ? ngettext("%(count)s still to bet", "%(count)s still to bet", length)
    : ngettext("%(count)s still deciding", "%(count)s still deciding", length);
}

/** @param {Table} table */
export function allNeedRebuys(table) {
  const seats = Object.values(table.seats);
  return seats.length > 0 && seats.every((seat) => seat.may_rebuy);
}
