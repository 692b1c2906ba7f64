/** A player's place on a game night, in words. */

import { formatChips } from "../amounts.js";
import { isolate } from "../dom.js";
import { ordinal } from "../words.js";

/** @import {Seat, Table} from "../protocol.js" */

/**
 * The rank, and the gap to the next place up; for a leader, to the next one down.
 * @param {Table} table
 * @param {Seat} me
 */
export function standing(table, me) {
  const everyone = Object.values(table.seats).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const rank = me.rank ?? everyone.length;
  const tied = everyone.filter((seat) => seat.rank === rank).length > 1;
  const above = everyone.findLast((seat) => (seat.rank ?? rank) < rank);
  const rival = above ?? everyone.find((seat) => (seat.rank ?? rank) > rank);
  const gap = rival && `${formatChips(Math.abs(rival.net - me.net))} ${rival.net > me.net ? "behind" : "ahead of"} ${isolate(rival.name)}`;
  return { rank: `${tied ? "Joint " : ""}${ordinal(rank)} of ${everyone.length}`, gap: gap ?? "" };
}
