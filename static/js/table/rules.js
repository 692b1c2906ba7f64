/** A table's rules and settings, in words for someone who has never played. */

import { formatChips } from "../amounts.js";
import { counted } from "../words.js";

/** @import {Rules, Table} from "../protocol.js" */

export const DEALER = {
  stands_17: { print: "Dealer stands on every 17", guide: "draws to 16 and stands on every 17" },
  hits_soft_17: { print: "Dealer hits soft 17", guide: "draws to 16, draws to a soft 17, and stands on anything higher or on a hard 17" },
  hits_17: { print: "Dealer hits 17, stands on 18", guide: "draws until the total is above 17. Unlike in a casino, that includes every 17" },
};

/** @param {string} ratio */
export const odds = (ratio) => ratio.replace(":", " to ");

/** @param {Rules} rules */
export function printedRules(rules) {
  return { pays: `Blackjack pays ${odds(rules.natural_pays)}`, dealer: DEALER[rules.dealer].print };
}

/**
 * @param {Table} table
 * @returns {[string, string][]} Each step's heading and text.
 */
export function howToPlay({ settings, shoe, night }) {
  const { rules } = settings;
  const turn = settings.pace === "in_turn" ? `Players go in turn, with ${settings.turn_seconds} seconds for each move` : `Everyone plays at once, within ${settings.turn_seconds} seconds`;
  const steps = {
    "Game night": night && `Everyone starts with ${formatChips(night.stack)} chips, and the best result after ${counted(night.rounds, "round")} wins. If you do not bet in time, the minimum is staked for you. A rebuy adds chips but never improves your result. In the last round, bets stay hidden until the deal.`,
    Bet: `Stake ${formatChips(settings.min_bet)} to ${formatChips(settings.max_bet)} chips. You get two cards, and see one of the dealer's.`,
    Count: "Jacks, queens and kings count 10. An ace counts 11, which makes the total “soft”, or 1 when 11 is too much.",
    "Hit or stand": `Hit takes a card; stand keeps what you have. Over 21 you are bust and lose. ${turn}; then you stand.`,
    Double: `On ${rules.double_on === "any" ? "any two cards" : "two cards that make a hard 9, 10 or 11"}, double your stake and take exactly one more card${rules.double_after_split ? ", after a split too" : ", but not after a split"}.`,
    Split: `Two cards of the same ${rules.split_on} can become two hands, for a second stake${rules.max_hands > 2 ? `, and again up to ${rules.max_hands} hands` : ""}. Split aces ${rules.hit_split_aces ? "may hit" : "get one card each"}${rules.resplit_aces && rules.max_hands > 2 ? " and may split again" : ""}.`,
    Surrender: rules.surrender && "As your first move, give up the hand and get half your stake back.",
    "The dealer": `The dealer plays last and ${DEALER[rules.dealer].guide}. ${rules.peek ? "A dealer's blackjack ends the round at once." : "The second card comes only then, and a blackjack takes doubled and split stakes too."}`,
    Winning: `Beat the dealer's total, or see the dealer bust, and you win as much as you staked. A tie is a push: your stake comes back. 21 on your first two cards is a blackjack, or natural, and pays ${odds(rules.natural_pays)}.`,
    Insurance: "When the dealer shows an ace, you may stake half your bet more. It pays 2 to 1 if the dealer has blackjack.",
    "The shoe": `${counted(shoe.decks, "deck")}, shuffled ${rules.penetration ? `once ${Math.round(rules.penetration * 100)}% of the cards are dealt` : "every round"}.`,
  };
  return Object.entries(steps).flatMap(([heading, text]) => (text ? [[heading, text]] : []));
}
