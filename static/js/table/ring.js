/** The ring that runs down on the seat whose turn it is. */

import { html } from "../dom.js";

/** @import {Clock} from "../protocol.js" */

/** It moves in steps of about a pixel: an animation would keep a waiting phone drawing every frame. */
const STEPS = 80;
const SHORTEST_STEP = 250;

/**
 * @param {Clock} clock
 * @param {number} now The server's time.
 */
export function ring({ deadline, length }, now) {
  const [left, right] = [html("i"), html("i")];
  const element = html("span", { class: "ring" }, html("span", {}, left), html("span", {}, right));
  const ends = Date.now() + deadline - now;
  const step = SHORTEST_STEP * Math.ceil(length / STEPS / SHORTEST_STEP);

  function turn() {
    const remaining = Math.max(0, ends - Date.now());
    const spent = 360 * Math.max(0, 1 - remaining / length);
    // Clockwise from the top: the right half empties first, then the left.
    right.style.transform = `rotate(${45 + Math.min(spent, 180)}deg)`;
    left.style.transform = `rotate(${45 + Math.max(spent, 180)}deg)`;
    if (remaining) setTimeout(() => element.isConnected && turn(), (remaining % step) + 10);
  }

  turn();
  return element;
}
