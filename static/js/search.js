/** Finding text by some of its words, as in tables/typed/searches.py. One list of cases tests both. */

import { plainDigits, visible } from "./characters.js";

const ACCENTS = /(?=\p{M})[\p{sc=Inherited}\p{sc=Arabic}\p{sc=Hebrew}]|\u0640/gu;
const PUNCTUATION = /[\p{P}`\u02bb\u02bc]+/gu;
/** @type {Record<string, string>} Letters as a keyboard without them spells them. */
const SPELLED = {
  ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ŧ: "t", ɓ: "b", ɗ: "d", ƙ: "k", ƴ: "y", æ: "ae", œ: "oe", þ: "th",
  ς: "σ", "\u06cc": "\u064a", "\u06a9": "\u0643",
};

/**
 * Whether a text has every word of a search, in any order, whatever its case, accents and punctuation.
 * @param {string} text
 * @param {string} search
 */
export function matches(text, search) {
  const [within, wanted] = [folded(text), folded(search)];
  const words = wanted.replace(PUNCTUATION, " ").match(/\S+/g) ?? wanted.match(/\S+/g) ?? [];
  const searchable = `${within} ${within.replace(PUNCTUATION, "")}`;
  return words.every((word) => searchable.includes(word));
}

/** @param {string} text */
function folded(text) {
  const bare = plainDigits(visible(text).normalize("NFKD")).replace(ACCENTS, "");
  // By way of capitals, where ß is SS and a dotless i is I.
  return [...bare.toLowerCase().toUpperCase().toLowerCase()].map((letter) => SPELLED[letter] ?? letter).join("");
}
