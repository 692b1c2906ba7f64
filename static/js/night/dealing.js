/** The top of the big screen: the dealer's hand, the clock, and what the room is waiting for. */

import { formatChips } from "../amounts.js";
import { renderCards, totalText } from "../cards.js";
import { find, setText } from "../dom.js";
import { dealersPace } from "../playback.js";
import { names } from "./moments.js";
import { allNeedRebuys, awaited, nightOf, stillAwaited } from "./ranking.js";

/** @import {Clock, Table} from "../protocol.js" */
/** @import {Pace} from "../playback.js" */

const HURRY_SECONDS = 5;

/**
 * The dealer takes a breath before each card, and results stay up before the standings move.
 * @type {Pace}
 */
export function suspense(event, update, table) {
  const beat = dealersPace(event, update, table);
  const drawn = event.type === "card" && event.seat === null && beat.before;
  if (event.type === "reveal" || drawn) return { ...beat, before: 650 };
  if (event.type === "round_over") return { before: nightOf(table).stage === "over" ? 3500 : 1200 };
  return beat;
}

/** @param {Table} table */
export function showDealer({ dealer }) {
  renderCards(find("#dealer-cards"), dealer.cards);
  const total = find("#dealer-total");
  setText(total, dealer.natural ? "Blackjack" : dealer.bust ? `Bust ${dealer.total}` : totalText(dealer));
  total.dataset.state = dealer.natural ? "natural" : dealer.bust ? "bust" : "";
}

/** @param {Table} table */
export function showCall(table) {
  const [call, detail] = callFor(table);
  setText(find("#call"), call);
  setText(find("#call-detail"), detail);
}

/**
 * @param {Table} table
 * @returns {[string, string]}
 */
function callFor(table) {
  if (table.status === "paused") return ["Paused", allNeedRebuys(table) ? "Everyone needs a rebuy" : "Every seat and stack is kept"];
  const deciding = awaited(table);
  const waiting = deciding.length > 2 ? stillAwaited(table) : `Waiting for ${names(deciding)}`;
  if (table.phase === "betting") {
    const detail = deciding.length ? waiting : `Minimum ${formatChips(table.settings.min_bet)}`;
    return nightOf(table).hidden_bets ? ["Final round", `Bets are secret\n${detail}`] : ["Place your bets", detail];
  }
  if (deciding.length) return [table.phase === "insurance" ? "Insurance?" : "Play your hand", waiting];
  const settled = Object.values(table.seats).some((seat) => seat.hands.some((hand) => hand.outcome));
  if (settled) return [table.dealer.bust ? "Dealer busts" : `Dealer has ${table.dealer.total}`, ""];
  return [table.dealer.cards.length < 2 && !table.dealer.total ? "Dealing" : "Dealer’s turn", ""];
}

/**
 * @param {Clock | null} clock
 * @param {number} now
 */
export function showClock(clock, now) {
  const dial = find("#clock");
  const left = clock ? Math.max(0, Math.min(clock.length, clock.deadline - now)) : 0;
  const seconds = Math.ceil(left / 1000);
  dial.classList.toggle("stopped", !clock);
  dial.classList.toggle("long", seconds > 99);
  dial.classList.toggle("hurry", clock !== null && seconds <= HURRY_SECONDS);
  dial.style.setProperty("--left", (clock ? left / clock.length : 0).toFixed(2));
  setText(find("span", dial), clock ? String(seconds) : "");
}
