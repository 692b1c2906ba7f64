/** Asking for a private hint. */

import { gettext } from "../i18n.js";

/**
 * @typedef {object} Hint
 * @property {string} decision The question that it answers.
 * @property {string} move A move, or "decline" for insurance.
 * @property {string} why
 * @property {Record<string, number>} worth What each move gains on average, best first.
 */

/**
 * @param {string} slug
 * @returns {Promise<Hint>} Rejects with a message for people.
 */
export async function fetchHint(slug) {
  const answer = await fetch(`/tables/${slug}/hint/`, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({ message: gettext("The hint could not be fetched. Try again.") }));
  if (!answer.move) throw new Error(answer.message);
  return answer;
}
