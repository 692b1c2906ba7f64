/** A closed table has no seats. Whoever saw it close keeps its last hands and results in view. */

import { finishEvent, startEvent } from "../state.js";

/** @import {Table, TableEvent} from "../protocol.js" */

export class LastHands {
  /** @type {Table | null} */
  #before = null;

  /**
   * @param {Table} table As the server now has it.
   * @param {TableEvent[]} [events] Those that led to it.
   * @returns {Table}
   */
  kept(table, events = []) {
    const before = this.#before;
    this.#before = before && table.status === "closed" && !table.night ? withLastHands(before, events, table) : table;
    return this.#before;
  }
}

/**
 * @param {Table} before
 * @param {TableEvent[]} events
 * @param {Table} closed
 * @returns {Table}
 */
function withLastHands(before, events, closed) {
  const played = events.reduce((table, event) => finishEvent(startEvent(table, event), event, closed), before);
  const seats = Object.values(played.seats).map((seat) => ({ ...seat, bet: 0, question: null }));
  const seated = new Set(seats.map(({ player }) => String(player)));
  return {
    ...closed,
    seats: Object.fromEntries(seats.map((seat) => [seat.id, seat])),
    watchers: Object.fromEntries(Object.entries(closed.watchers).filter(([player]) => !seated.has(player))),
    departed: before.departed,
  };
}
