/** Checking the record of a shoe: against its seed, and against notes. Python's twin is shoe_checks.py. */

import { gettext, ngettext } from "../i18n.js";
import { DECK, commitmentOf, shuffled } from "./shuffle.js";

/** @import {Notes} from "./notes.js" */
/**
 * @typedef {object} ShoeRecord
 * @property {string} table
 * @property {number} shoe
 * @property {number} decks
 * @property {string} commitment
 * @property {string} seed
 * @property {string[]} contributions
 * @property {{seat: number, name: string, contribution: string | null}[]} first_deal
 * @property {{number: number, cards: (string | null)[], voided: boolean}[]} rounds
 */
/** @typedef {{passed: boolean | null, finding: string}} Check `passed` is null if it cannot be told. */

// Two for one seat, and two for the dealer.
const FEWEST_CARDS = 4;

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 * @returns {Check[]}
 */
export function verify(record, notes) {
  const own = [checkIdentity, checkSeed, checkOwners, checkOrder, checkRounds].map((check) => check(record, notes));
  if (notes.commitment === undefined) return [...own, unknown(gettext("This browser has no notes of this shoe to compare the record with."))];
  return [...own, ...[checkCommitment, checkValue, checkRecipe, checkCardsSeen, checkEnd].map((check) => check(record, notes))];
}

/**
 * How far the checks go, which is no further than the notes do.
 * @param {ShoeRecord} record
 * @param {Notes} notes
 * @param {Check[]} checks
 */
export function conclusion(record, { commitment, values, decks, seats, late, rounds = {}, last }, checks) {
  if (checks.some((check) => check.passed === false)) return "failed";
  if (late || !commitment || !values || !decks) return "consistent";
  return seats && last && Object.keys(rounds).length === record.rounds.length ? "verified" : "partial";
}

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkIdentity(record, { table, shoe }) {
  if (record.table !== table || record.shoe !== shoe) return failed(gettext("The record is of another table or shoe."));
  return passed(gettext("The record is of this table and this shoe."));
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
 * A shoe is retired only once it has been dealt from, and then by any void.
 * @param {ShoeRecord} record
 */
function checkRounds({ rounds }) {
  const begun = rounds.findIndex(({ cards }) => cards.length);
  if (begun < 0) return failed(gettext("The record has no cards."));
  for (const [index, { number, cards, voided }] of rounds.entries()) {
    const round = (rounds[0]?.number ?? 0) + index;
    if (number !== round) return failed(gettext("Round %(round)s is missing.", { round }));
    if (!voided && cards.length < FEWEST_CARDS) return failed(gettext("Round %(round)s has a card missing.", { round }));
    if (voided && index >= begun && index < rounds.length - 1) {
      return failed(gettext("Round %(round)s was voided, but the shoe stayed in use.", { round }));
    }
  }
  return passed(gettext("The rounds follow one another."));
}

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkCommitment(record, { commitment, late }) {
  if (commitment !== record.commitment) return failed(gettext("The commitment is not the one that this browser saw."));
  return late
    ? passed(gettext("The commitment is the one that this browser saw when it came to the table."))
    : passed(gettext("The commitment is the one that this browser saw before the first card."));
}

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkValue({ contributions, first_deal: seats, rounds }, { contribution, bet }) {
  if (!contribution) return unknown(gettext("This browser knows of no value of its own. One goes with a bet in a shoe's first round."));
  if (contributions.includes(contribution)) return passed(gettext("The value that this browser sent was mixed into the shuffle."));
  const first = rounds.find(({ cards }) => cards.length)?.number;
  if (bet && !seats.some(({ seat }) => same([first, seat], bet))) {
    return unknown(gettext("Your bet was not in the first deal, so its value had no part."));
  }
  return failed(gettext("Your bet was dealt in, but its value was left out of the shuffle."));
}

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkRecipe(record, { values, decks, seats, late }) {
  if (!values) return unknown(gettext("This browser left before the first deal, where everyone's values are shown."));
  if (!same(values, record.contributions) || decks !== record.decks) {
    return failed(gettext("The values or the decks are not those that this browser saw."));
  }
  if (seats && !same(seats, record.first_deal.map(({ seat }) => seat))) {
    return failed(gettext("The seats of the first deal are not those that this browser saw."));
  }
  return late
    ? passed(gettext("The values and the decks are those that this browser saw after the first deal."))
    : passed(gettext("The values and the decks are those that this browser saw at the first deal."));
}

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkCardsSeen(record, { rounds = {} }) {
  const seen = Object.entries(rounds);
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

/**
 * @param {ShoeRecord} record
 * @param {Notes} notes
 */
function checkEnd({ rounds }, { last }) {
  if (!last) return unknown(gettext("This browser did not see the shoe retired, so it cannot tell where the record should end."));
  if (!same([rounds.at(-1)?.number, rounds.at(-1)?.voided], last)) return failed(gettext("The record does not end as this browser saw the shoe end."));
  return passed(gettext("The record ends where this browser saw the shoe retired."));
}

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
const passed = (/** @type {string} */ finding) => ({ passed: true, finding });
const failed = (/** @type {string} */ finding) => ({ passed: false, finding });
const unknown = (/** @type {string} */ finding) => ({ passed: null, finding });
