/** The differences between characters that a reader does not see, as in tables/typed/characters.py. */

const DIGIT = /\p{Nd}/u;

/**
 * Drop what does not show: direction marks, joiners, soft hyphens and the like.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

/**
 * Write any script's digits as 0 to 9. Unicode keeps each script's ten together and in order.
 * @param {string} text
 */
export function plainDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(code - before - 1))) before += 1;
    return String(before % 10);
  });
}
