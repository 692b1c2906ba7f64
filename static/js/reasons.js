/** The server's reasons, in the page's language. */

import { formatChips } from "./amounts.js";
import { textOf } from "./i18n.js";

/** @import {Reason} from "./protocol.js" */

/**
 * @param {Reason | undefined} reason
 * @param {string} english What the server wrote, for a key that this page does not know.
 */
export function reasonText(reason, english) {
  if (!reason) return english;
  const values = Object.entries(reason.values ?? {}).map(([name, value]) => [name, /(^|_)chips$/.test(name) ? formatChips(Number(value)) : value]);
  return textOf(reason.key, Object.fromEntries(values)) || english;
}
