/** Finding a name by what someone types of it. */

/**
 * @param {string} text
 * @param {string} search
 */
export function matches(text, search) {
  return folded(text).includes(folded(search));
}

/**
 * Lower case without accents, so that "zoe" finds Zoë.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
