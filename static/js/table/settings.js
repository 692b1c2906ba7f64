/** A change of a table's settings, in the words that each is declared with. */

import { formatChips } from "../amounts.js";
import { textOf } from "../i18n.js";

/** @import {EventOf} from "../protocol.js" */

/** @param {EventOf<"settings">["changed"]} changed */
export function describeChanges(changed) {
  return Object.entries(changed).map(([key, value]) => inForce(key, value)).join("; ");
}

/**
 * @param {string} key
 * @param {string | number | boolean} value
 */
function inForce(key, value) {
  const count = Number(value);
  const values = { count, chips: formatChips(count), percent: Math.round(count * 100) };
  return textOf(`${key}=${value}`, values) || textOf(`${key}=`, values) || key;
}
