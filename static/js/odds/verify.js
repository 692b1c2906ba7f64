/** Checking the record of a shoe: against its seed, and against what this browser remembers. */

import { counted } from "../words.js";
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
  const kept = commitmentOf(record.seed) === record.commitment;
  return [
    { passed: kept, finding: `The seed ${kept ? "matches" : "does not match"} the commitment.` },
    checkOwners(record),
    checkOrder(record),
    ...(memory
      ? [checkCommitment(record, memory), checkValue(record, memory), checkRecipe(record, memory), checkCardsSeen(record, memory)]
      : [unknown("This browser has no notes of this shoe to compare the record with.")]),
  ];
}

/** @param {ShoeRecord} record */
function checkOwners({ contributions, first_deal: seats }) {
  const bySeat = new Map(seats.map(({ seat, contribution }) => [seat, contribution]));
  if (!same([...bySeat.values()].filter(Boolean), contributions)) {
    return failed("The values mixed in are not those of the seats in the first deal.");
  }
  return passed("Nothing was mixed in but the values of the seats in the first deal.");
}

/**
 * @param {ShoeRecord} record
 * @returns {Check}
 */
function checkOrder({ decks, seed, contributions, rounds }) {
  const shoe = shuffled(Array(decks).fill(DECK).flat(), seed, contributions, 0);
  let position = 0;
  for (const { number, cards, voided } of rounds) {
    if (position >= shoe.length) return failed(`Round ${number} began after the shoe had run out.`);
    if (cards.filter((card) => card === null).length > Number(voided)) {
      return failed(`Round ${number} has a card missing.`);
    }
    const order = shoe.slice(position);
    for (let refill = 1; order.length < cards.length; refill++) {
      const discards = refill === 1 && position > 0 ? shoe.slice(0, position) : DECK;
      order.push(...shuffled(discards, seed, contributions, refill));
    }
    const wrong = cards.findIndex((card, place) => card !== null && card !== order[place]);
    if (wrong >= 0) {
      return failed(`Card ${wrong + 1} of round ${number} is ${cards[wrong]}, but the shuffle gives ${order[wrong]}.`);
    }
    position += cards.length;
  }
  const shown = rounds.flatMap((round) => round.cards).filter(Boolean).length;
  return passed(`All ${shown} cards shown came in the order of the shuffle.`);
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkCommitment(record, memory) {
  if (memory.commitment !== record.commitment) return failed("The commitment is not the one that this browser saw.");
  const when = memory.early ? "before the first card" : "when it came to the table";
  return passed(`The commitment is the one that this browser saw ${when}.`);
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkValue(record, memory) {
  if (!memory.value) return unknown("This browser sent no value. One goes with a bet in a shoe's first round.");
  if (record.contributions.includes(memory.value)) {
    return passed("The value that this browser sent was mixed into the shuffle.");
  }
  if (memory.accepted) return failed("Your bet was taken, but its value was left out of the shuffle.");
  return unknown("This browser's value is not in the shuffle, but the bet that carried it was never confirmed.");
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkRecipe(record, { recipe }) {
  if (!recipe) return unknown("This browser left before the first deal, where everyone's values are shown.");
  const when = recipe.atDeal ? "at the first deal" : "after the first deal";
  if (!same(recipe.values, record.contributions) || recipe.decks !== record.decks) {
    return failed(`The values or the decks are not those that this browser saw ${when}.`);
  }
  return passed(`The values and the decks are those that this browser saw ${when}.`);
}

/**
 * @param {ShoeRecord} record
 * @param {Memory} memory
 */
function checkCardsSeen(record, memory) {
  const seen = Object.entries(memory.rounds);
  if (!seen.length) return unknown("This browser watched no whole round of this shoe.");
  for (const [number, cards] of seen) {
    const recorded = record.rounds.find((round) => round.number === Number(number));
    if (!same(recorded?.cards, cards)) {
      return failed(`The record of round ${number} is not what this browser was shown.`);
    }
  }
  return passed(`The record has the very cards that this browser was shown, in ${counted(seen.length, "round")}.`);
}

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
const passed = (/** @type {string} */ finding) => ({ passed: true, finding });
const failed = (/** @type {string} */ finding) => ({ passed: false, finding });
const unknown = (/** @type {string} */ finding) => ({ passed: null, finding });
