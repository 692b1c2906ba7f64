/** The ring that runs down on the seat whose turn it is. */

import { html } from "../dom.js";
import { prefersStillness } from "../motion.js";

/** @import {Clock} from "../protocol.js" */

/**
 * @param {Clock} clock
 * @param {number} now The server's time.
 */
export function ring({ deadline, length }, now) {
  const half = length / 2;
  const easing = prefersStillness() ? `steps(${Math.ceil(half / 1000)})` : "linear";
  // Clockwise from the top: the right half empties first, then the left.
  const halves = [
    { from: 225, ends: deadline },
    { from: 45, ends: deadline - half },
  ].map(({ from, ends }) => {
    const arc = html("i");
    const transform = [`rotate(${from}deg)`, `rotate(${from + 180}deg)`];
    arc.animate({ transform }, { duration: half, delay: ends - half - now, fill: "both", easing });
    return html("span", {}, arc);
  });
  return html("span", { class: "ring" }, ...halves);
}
