/** Stacks of chips. Styles are in css/cards.css. */

import { CHIP } from "./amounts.js";
import { html } from "./dom.js";

const DENOMINATIONS = [500, 100, 25, 5, 1];
const TALLEST = 7;

/**
 * A picture of an amount, largest chips at the bottom. The figure goes beside it, as text.
 * @param {number} amount
 */
export function chipStack(amount) {
  const stack = html("span", { class: "chip-stack", "aria-hidden": "true" });
  let left = Math.ceil(amount / CHIP);
  for (const value of DENOMINATIONS) {
    for (; left >= value && stack.children.length < TALLEST; left -= value) {
      stack.append(html("span", { class: "chip", "data-value": value }));
    }
  }
  return stack;
}
