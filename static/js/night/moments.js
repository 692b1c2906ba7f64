/** What is worth telling the room about an update. It knows no page. */

import { formatChips, formatNet } from "../amounts.js";
import { isolate } from "../dom.js";
import { counted } from "../words.js";
import { nightOf } from "./ranking.js";

/** @import {Seat, Table, TableEvent} from "../protocol.js" */
/** @typedef {{icon: string, title: string, detail: string}} Moment */

/**
 * @param {TableEvent} event
 * @param {TableEvent[]} update The events that came with it.
 * @param {Table} before
 * @param {Table} after
 * @returns {Moment[]}
 */
export function momentsOf(event, update, before, after) {
  const night = nightOf(after);
  const seat = after.seats[event.seat];
  if (event.type === "round_over") {
    if (event.voided) return [{ icon: "undo", title: "Round called off", detail: "Every stake went back" }];
    return [newLeader(before, after), naturals(update, after), biggestWin(update, after)].flat();
  }
  if (event.type === "sat" && seat && night.stage === "playing") {
    return [{ icon: "user", title: "Just arrived", detail: names([seat]) }];
  }
  if (event.type === "granted" && event.reason === "rebuy" && seat) {
    return [{ icon: "repeat", title: "Back in with a rebuy", detail: names([seat]) }];
  }
  if (event.type === "settings" && "min_bet" in event.changed) {
    const title = event.pending ? "Next round’s minimum" : "New minimum bet";
    return [{ icon: "chip", title, detail: formatChips(event.changed.min_bet) }];
  }
  if (event.type === "night" && event.change === "rounds") {
    const left = night.rounds - Math.max(night.round, 1) + 1;
    return [{ icon: "clock", title: "The host calls it", detail: `${counted(left, "round")} to go` }];
  }
  return [];
}

/**
 * @param {Table} before
 * @param {Table} after
 */
function newLeader(before, after) {
  const [leader, ...level] = leaders(after);
  const [former, ...shared] = leaders(before);
  if (!leader || level.length || (leader.id === former?.id && !shared.length)) return [];
  return [{ icon: "crown", title: "New leader", detail: names([leader]) }];
}

/** @param {Table} table */
function leaders(table) {
  return Object.values(table.seats).filter((seat) => seat.rank === 1);
}

/**
 * @param {TableEvent[]} update
 * @param {Table} table
 */
function naturals(update, table) {
  const won = update.filter((event) => event.type === "result" && event.outcome === "natural");
  const seats = won.flatMap((event) => table.seats[event.seat] ?? []);
  return seats.length ? [{ icon: "star", title: "Blackjack", detail: names(seats) }] : [];
}

/**
 * @param {TableEvent[]} update
 * @param {Table} table
 */
function biggestWin(update, table) {
  const settled = update.filter((event) => event.type === "settled" && table.seats[event.seat]);
  const most = Math.max(0, ...settled.map((event) => event.payout - event.stake));
  const best = settled.filter((event) => event.payout - event.stake === most);
  const seats = best.flatMap((event) => table.seats[event.seat] ?? []);
  return most ? [{ icon: "chip", title: `Biggest win ${formatNet(most)}`, detail: names(seats) }] : [];
}

/**
 * "Ana", "Ana and Ben", or "Ana and 4 more".
 * @param {Seat[]} seats
 */
export function names(seats) {
  const [first = "", second] = seats.map((seat) => isolate(seat.name));
  if (!second) return first;
  return `${first} and ${seats.length > 2 ? `${seats.length - 1} more` : second}`;
}
