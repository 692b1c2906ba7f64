/** What the dock should say and offer at this moment. It knows no page. */

import { formatChips, formatNet } from "../amounts.js";
import { isolate } from "../dom.js";
import { counted } from "../words.js";
import { standing } from "./night.js";

/** @import {View} from "./page.js" */
/** @import {Night, Seat, Table} from "../protocol.js" */

/**
 * @typedef {object} Situation
 * @property {string} status
 * @property {"betting" | "moves" | "insurance" | "offers"} controls
 * @property {string} [explanation] Shown with the offers.
 * @property {(string | false | null)[]} [offers] Names of `data-offer` elements.
 */

/**
 * @param {View} view
 * @returns {Situation}
 */
export function situation(view) {
  const { table, me } = view;
  const hosting = view.player !== null && table.host === view.player;
  if (table.night && table.night.stage !== "playing") return outsideNight(view, table.night, hosting);
  if (table.status === "closed") return offer("This table is closed", "Every stake was settled.", "lobby");
  if (table.status === "paused") return paused(view, hosting);
  if (!me) return watching(table, hosting);
  return table.phase === "betting" ? betting(table, me) : playing(table, me);
}

/**
 * @param {string} status
 * @param {string} explanation
 * @param {...(string | false | null)} offers
 * @returns {Situation}
 */
function offer(status, explanation, ...offers) {
  return { status, explanation, offers, controls: "offers" };
}

/**
 * @param {View} view
 * @param {Night} night
 * @param {boolean} hosting
 */
function outsideNight({ table, me }, night, hosting) {
  if (night.stage === "over") {
    const result = me ? `You finished ${standing(table, me).rank.toLowerCase()}, with ${formatNet(me.net)}.` : "";
    return offer("The game night is over", result, "results", night.rematch ? "rematch" : hosting && "again");
  }
  const here = counted(Object.keys(table.seats).length, "player");
  const plan = `${counted(night.rounds, "round")}, ${formatChips(night.stack)} chips each. The best result wins.`;
  const sit = !me && table.seat_free && "sit";
  if (hosting) return offer(`${here} here. Start when you are ready`, plan, sit, "start", "console", "screen");
  if (me && table.host_gone) return offer(`${here} here. The host is away, so you can start`, plan, "start");
  return offer(`${here} here. Waiting for the host to start`, plan, sit);
}

/**
 * @param {View} view
 * @param {boolean} hosting
 */
function paused({ table, me }, hosting) {
  const sit = !me && table.seat_free && "sit";
  if (table.paused_by === "operator") return offer("Paused by the site's operator", "Your seat and chips are kept.", sit);
  const stepsIn = table.host_gone && me !== undefined;
  const explanation = stepsIn ? "The host is away, so anyone seated can resume." : "Seats and chips are kept.";
  return offer("Paused by the host", explanation, (hosting || stepsIn) && "resume", sit);
}

/**
 * @param {Table} table
 * @param {boolean} hosting
 */
function watching(table, hosting) {
  const room = table.seat_free;
  const shut = table.night && !table.night.latecomers ? "The host is not letting latecomers in." : "Every seat is taken; you can sit when one is free.";
  const elsewhere = table.night ? hosting && "console" : !room && "lobby";
  return offer(progress(table), `You are watching. ${room ? "There is a seat for you." : shut}`, room && "sit", elsewhere);
}

/**
 * @param {Table} table
 * @param {Seat} me
 * @returns {Situation}
 */
function betting(table, me) {
  if (me.bet !== 0) return { status: `Bet placed. ${progress(table)}`, controls: "moves" };
  if (me.place === null) return offer(progress(table), "A bot gives you its seat after this hand.");
  if (me.sitting_out || me.idle) {
    const rule = table.night ? "The minimum is staked for you each round." : "Your seat is kept for a while.";
    return offer(progress(table), `${me.idle ? "You let two rounds pass" : "You are sitting out"}. ${rule}`, "return");
  }
  if (me.question?.kind !== "bet") {
    if (table.night) return offer(progress(table), "You are out of chips. Stay to watch and react, or ask the host for a rebuy.");
    return offer("Not enough chips", `The minimum bet here is ${formatChips(table.settings.min_bet)}.`, "lobby");
  }
  if (!table.night) return { status: "Place your bet", controls: "betting" };
  if (table.night.hidden_bets) return { status: "Last round: bets are hidden", controls: "betting" };
  return { status: `Bet, or ${formatChips(me.question.min)} is staked for you`, controls: "betting" };
}

/**
 * @param {Table} table
 * @param {Seat} me
 * @returns {Situation}
 */
function playing(table, me) {
  const { question, hands } = me;
  if (question?.kind === "insurance") return { status: "The dealer shows an ace. Insurance?", controls: "insurance" };
  if (question?.kind === "play") {
    const which = hands.length > 1 ? `: hand ${question.hand + 1} of ${hands.length}` : "";
    return { status: `Your turn${which}`, controls: "moves" };
  }
  if (hands.length) return { status: progress(table), controls: "moves" };
  if (me.sitting_out || me.idle) return offer(progress(table), "You are sitting out.", "return");
  const broke = table.night && me.bankroll < table.settings.min_bet;
  return offer(progress(table), broke ? "You are not in this round. Stay to watch and react." : "You play from the next round.");
}

/**
 * What the table is waiting for.
 * @param {Table} table
 */
function progress(table) {
  const seats = Object.values(table.seats);
  const betting = table.phase === "betting";
  const asked = seats.filter((seat) => seat.question && !(betting && (seat.away || seat.sitting_out || seat.idle)));
  if (betting && !table.clock) return seats.length ? "Waiting for the first bet" : "Nobody is playing yet";
  if (asked.length > 1) return `Waiting for ${asked.length} players`;
  if (asked.length) return `Waiting for ${isolate(asked[0].name)}`;
  if (betting) return "Waiting for the deal";
  if (seats.some((seat) => seat.hands.some((hand) => hand.outcome))) return "The round is over";
  return table.dealer.cards.length > 1 && !table.dealer.cards.includes(null) ? "The dealer plays" : "Dealing";
}
