/** A game night in words and in order, for the big screen and the console. */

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
export function progress({ stage, round, rounds }) {
  if (stage === "gathering") return "Waiting to start";
  return stage === "over" ? "Final standings" : `Round ${round} of ${rounds}`;
}

/**
 * The seats that hold the room up. Only the final bet waits for someone who is away.
 * @param {Table} table
 */
export function awaited(table) {
  const finalBet = table.phase === "betting" && nightOf(table).hidden_bets;
  return Object.values(table.seats).filter((seat) => seat.question && (finalBet || !seat.away));
}

/** @param {Table} table */
export function stillAwaited(table) {
  return `${awaited(table).length} still ${table.phase === "betting" ? "to bet" : "deciding"}`;
}

/** @param {Table} table */
export function allNeedRebuys(table) {
  const seats = Object.values(table.seats);
  return seats.length > 0 && seats.every((seat) => seat.may_rebuy);
}
