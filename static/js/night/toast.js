/** How the console tells the host what happened. */

import { find, setText } from "../dom.js";

const TOAST_TIME = 4000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let fading;

/**
 * @param {string} message
 * @param {{stays?: boolean}} [manner]
 */
export function toast(message, { stays = false } = {}) {
  clearTimeout(fading);
  setText(find("#toast"), message);
  if (!stays) fading = setTimeout(() => setText(find("#toast"), ""), TOAST_TIME);
}
