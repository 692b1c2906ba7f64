/** Checking the record of a shoe: against its seed, and against what this browser remembers. */

import { gettext, ngettext } from "../i18n.js";
import { DECK, commitmentOf, shuffled } from "./shuffle.js";

/** @import {Memory} from "./witness.js" */
/**
 * @typedef {object} ShoeRecord
 * @property {number} decks
 * @property {string} commitment
 * @property {string} seed
 * @property {string[]} contributions
 * @property {{seat: number, name: string, contribution: string | null}[]} first_deal
 * @property {{number: number, cards: (string | null)[], voided: boolean}[]} rounds
 */
/** @typedef {{passed: boolean | null, finding: string}} Check `passed` is null if it cannot be told. */

/**
 * @param {ShoeRecord} record
 * @param {Memory | null} memory
 * @returns {Check[]}
 */
export function verify(record, memory) {
  return [
    checkSeed(record),
    checkOwners(record),
    checkOrder(record),
    ...(memory
      ? [checkCommitment(record, memory), checkValue(record, memory), checkRecipe(record, memory), checkCardsSeen(record, memory)]
      : [unknown(gettext("This browser has no notes of this shoe to compare the record with."))]),
  ];
}

/** @param {ShoeRecord} record */
function checkSeed({ seed, commitment }) {
  if (commitmentOf(seed) !== commitment) return failed(gettext("The seed does not match the commitment."));
  return passed(gettext("The seed matches the commitment."));
}

/** @param {ShoeRecord} record */
function checkOwners({ contributions, first_deal: seats }) {
  const bySeat = new Map(seats.map(({ seat, contribution }) => [seat, contribution]));
  if (!same([...bySeat.values()].filter(Boolean), contributions)) {
    return failed(gettext("The values mixed in are not those of the seats in the first deal."));
  }
  return passed(gettext("Nothing was mixed in but the values of the seats in the first deal."));
}

/**
 * @param {ShoeRecord} record
 * @returns {Check}
 */
function checkOrder({ decks, seed, contributions, rounds }) {
  const shoe = shuffled(Array(decks).fill(DECK).flat(), seed, contributions, 0);
  let position = 0;
  for (const { number, cards, voided } of rounds) {
    if (position >= shoe.length) return failed(gettext("Round %(round)s began after the shoe had run out.", { round: number }));
    if (cards.filter((card) => card === null).length > Number(voided)) {
      return failed(gettext("Round %(round)s has a card missing.", { round: number }));
    }
    const order = shoe.slice(position);
    for (let refill = 1; order.length < cards.length; refill++) {
      const discards = refill === 1 && position > 0 ? shoe.slice(0, position) : DECK;
      order.push(...shuffled(discards, seed, contributions, refill));
    }
    const wrong = cards.findIndex((card, place) => card !== null && card !== order[place]);
    if (wrong >= 0) {
      const values = { place: wrong + 1, round: number, recorded: String(cards[wrong]), expected: order[wrong] };
      // Translators: recorded and expected are the codes of cards, such as "TH".
      return failed(gettext("Card %(place)s of round %(round)s is %(recorded)s, but the shuffle gives %(expected)s.", values));
    }
    position += cards.length;
  }
  const shown = rounds.flatMap((round) => round.cards).filter(Boolean).length;
  return passed(
    ngettext("The %(count)s card shown came in the order of the shuffle.", "All %(count)s cards shown came in the order of the shuffle.", shown),
  );
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkCommitment(record, memory) {
  if (memory.commitment !== record.commitment) return failed(gettext("The commitment is not the one that this browser saw."));
  return memory.early
    ? passed(gettext("The commitment is the one that this browser saw before the first card."))
    : passed(gettext("The commitment is the one that this browser saw when it came to the table."));
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkValue(record, memory) {
  if (!memory.value) return unknown(gettext("This browser sent no value. One goes with a bet in a shoe's first round."));
  if (record.contributions.includes(memory.value)) {
    return passed(gettext("The value that this browser sent was mixed into the shuffle."));
  }
  if (memory.accepted) return failed(gettext("Your bet was taken, but its value was left out of the shuffle."));
  return unknown(gettext("This browser's value is not in the shuffle, but the bet that carried it was never confirmed."));
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkRecipe(record, { recipe }) {
  if (!recipe) return unknown(gettext("This browser left before the first deal, where everyone's values are shown."));
  if (!same(recipe.values, record.contributions) || recipe.decks !== record.decks) {
    return recipe.atDeal
      ? failed(gettext("The values or the decks are not those that this browser saw at the first deal."))
      : failed(gettext("The values or the decks are not those that this browser saw after the first deal."));
  }
  return recipe.atDeal
    ? passed(gettext("The values and the decks are those that this browser saw at the first deal."))
    : passed(gettext("The values and the decks are those that this browser saw after the first deal."));
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkCardsSeen(record, memory) {
  const seen = Object.entries(memory.rounds);
  if (!seen.length) return unknown(gettext("This browser watched no whole round of this shoe."));
  for (const [number, cards] of seen) {
    const recorded = record.rounds.find((round) => round.number === Number(number));
    if (!same(recorded?.cards, cards)) {
      return failed(gettext("The record of round %(round)s is not what this browser was shown.", { round: number }));
    }
  }
  return passed(
    ngettext(
      "The record has the very cards that this browser was shown, in %(count)s round.",
      "The record has the very cards that this browser was shown, in %(count)s rounds.",
      seen.length,
    ),
  );
}

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
const passed = (/** @type {string} */ finding) => ({ passed: true, finding });
const failed = (/** @type {string} */ finding) => ({ passed: false, finding });
const unknown = (/** @type {string} */ finding) => ({ passed: null, finding });
