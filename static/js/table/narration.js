/** Events as sentences, for the log and for screen readers. It knows no page. */

import { formatChips } from "../amounts.js";
import { cardName, totalText } from "../cards.js";
import { isolate } from "../dom.js";
import { counted } from "../words.js";
import { describeChanges } from "./settings.js";

/** @import {Table, TableEvent} from "../protocol.js" */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {"heading" | "mine" | "dealer" | "other" | "news"} kind `news` concerns everyone.
 * @property {{text: string, path: string}} [link] The path is below the table's own.
 */

/** @type {Record<string, string>} */
const DEPARTURES = {
  idle: "lost the seat after a long absence",
  made_room: "made room for a player",
};

export class Narrator {
  /** @type {Map<number, string>} Names outlive their seats, as the log does. */
  #names = new Map();
  /** @type {Map<number | null, string[]>} The cards that each seat, or the dealer, has had this round. */
  #cards = new Map();
  /** @type {Set<number>} */
  #split = new Set();

  /**
   * @param {TableEvent} event
   * @param {Table} table
   * @param {number | undefined} mine This player's seat.
   * @returns {Line | null}
   */
  tell(event, table, mine) {
    if (event.type === "deal") {
      this.#cards.clear();
      this.#split.clear();
      for (const { seat, name } of event.seats) this.#names.set(seat, name);
      return { text: `Round ${event.round}`, kind: "heading" };
    }
    const news = newsOf(event, table);
    if (news) return news;
    if (event.seat == null) {
      const text = this.#ofDealer(event);
      return text ? { text, kind: "dealer" } : null;
    }

    const name = event.name ?? table.seats[event.seat]?.name ?? this.#names.get(event.seat) ?? "A player";
    this.#names.set(event.seat, name);
    const own = event.seat === mine;
    const deed = this.#ofSeat(event, (verb) => (own ? verb : `${verb}${verb.endsWith("sh") ? "es" : "s"}`));
    return deed ? { text: `${own ? "You" : isolate(name)} ${deed}.`, kind: own ? "mine" : "other" } : null;
  }

  /** @param {TableEvent} event */
  #note(event) {
    const cards = [...(this.#cards.get(event.seat ?? null) ?? []), cardName(event.card)];
    this.#cards.set(event.seat ?? null, cards);
    return cards;
  }

  /** @param {TableEvent} event */
  #ofDealer(event) {
    const total = () => (event.total > 21 ? `${event.total}, bust` : totalText({ total: event.total, soft: event.soft }));
    switch (event.type) {
      case "card":
        if (event.card === null) return null;
        if (this.#note(event).length === 1) return `The dealer shows the ${cardName(event.card)}.`;
        return `The dealer draws the ${cardName(event.card)}: ${total()}.`;
      case "reveal":
        return `The dealer turns over the ${this.#note(event).at(-1)}: ${total()}.`;
      case "peek":
        return `The dealer peeks${event.natural ? " and has blackjack" : ": no blackjack"}.`;
      case "discards_shuffled":
        return "The shoe ran out, so the discards were shuffled in.";
      default:
        return null;
    }
  }

  /**
   * @param {TableEvent} event
   * @param {(verb: string) => string} does Makes a verb agree with its subject.
   */
  #ofSeat(event, does) {
    const hand = this.#split.has(event.seat) ? ` on hand ${event.hand + 1}` : "";
    switch (event.type) {
      case "bet":
        return `${does("bet")} ${event.amount === null ? "in secret" : formatChips(event.amount)}${event.automatic ? ", automatically" : ""}`;
      case "card": {
        const cards = this.#note(event);
        const total = totalText({ total: event.total, soft: event.soft });
        if (cards.length === 2) return `${does("get")} the ${cards[0]} and the ${cards[1]}: ${total}`;
        return cards.length > 2 ? `${does("draw")} the ${cards.at(-1)}${hand}: ${total}` : null;
      }
      case "move":
        if (event.move === "split") this.#split.add(event.seat);
        // The card that follows a hit says it all.
        return event.move === "hit" ? null : `${does(event.move)}${event.cost ? ` for ${formatChips(event.cost)} more` : ""}${hand}`;
      case "forfeit":
        return `${does("give")} no answer`;
      case "insurance":
        return event.amount ? `${does("insure")} for ${formatChips(event.amount)}` : `${does("decline")} insurance`;
      case "result":
        return resultOf(event, does) + hand;
      case "settled":
        return event.insurance_net ? `${does(event.insurance_net > 0 ? "win" : "lose")} ${formatChips(Math.abs(event.insurance_net))} on insurance` : null;
      case "returned":
        return `${does("get")} ${formatChips(event.amount)} back`;
      case "granted":
        return event.reason === "rebuy" ? `${does("get")} a rebuy of ${formatChips(event.amount)}` : null;
      case "sat":
        return `${does("sit")} down`;
      case "left":
        return event.reason === "closed" ? null : (DEPARTURES[event.reason] ?? `${does("leave")} the table`);
      case "seat_moved":
        return `${does("move")} to a new device`;
      default:
        return null;
    }
  }
}

/**
 * @param {TableEvent} event
 * @param {(verb: string) => string} does
 */
function resultOf({ outcome, net }, does) {
  const amount = formatChips(Math.abs(net));
  if (outcome === "push") return does("push");
  if (outcome === "natural") return `${does("win")} ${amount} with a blackjack`;
  if (outcome === "bust") return `${does("bust")} and ${does("lose")} ${amount}`;
  return `${does(net > 0 ? "win" : "lose")} ${amount}`;
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 * @returns {Line | null}
 */
function newsOf(event, table) {
  if (event.type === "round_over" && !event.voided) {
    return { text: `Round ${event.round} is over.`, kind: "other", link: { text: "Replay", path: `rounds/${event.round}/` } };
  }
  if (event.type === "shoe_retired") {
    const path = `shoes/${event.number}/`;
    if (table.status === "closed") return { text: "The shoe is put away.", kind: "other", link: { text: "Verify it", path } };
    return { text: "The dealer shuffles a new shoe.", kind: "news", link: { text: "Verify the old one", path } };
  }
  const text = announcement(event, table);
  return text ? { text, kind: "news" } : null;
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
function announcement(event, { night }) {
  const name = isolate(event.name ?? "");
  switch (event.type) {
    case "round_over":
      return "The round was voided, and every stake returned.";
    case "status":
      if (event.status === "open") return "Play goes on.";
      return event.pending ? `The table will be ${event.status} after this round.` : `The table is ${event.status}.`;
    case "settings":
      return `${event.pending ? "From the next round" : "Now in force"}: ${describeChanges(event.changed)}.`;
    case "host":
      return event.name ? `${name} is now the host.` : null;
    case "removed":
      return `The host removed ${name}.`;
    case "muted":
      return `The host ${event.muted ? "muted" : "unmuted"} ${name}.`;
    case "invitation_renewed":
      return "The invitation was renewed. The old link and code no longer work.";
    case "night":
      return /** @type {Record<string, string>} */ ({
        started: "The game night begins.",
        rounds: `The night now has ${counted(night?.rounds ?? 0, "round")}.`,
        latecomers: night?.latecomers ? "Latecomers may join." : "Latecomers may only watch.",
        over: "The game night is over.",
        rematch: "The next game night is open.",
      })[event.change];
    default:
      return null;
  }
}
