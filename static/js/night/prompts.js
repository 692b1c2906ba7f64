/** How the console asks the host a question, and tells them what happened. */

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

/**
 * @param {string} question
 * @param {string} detail
 * @returns {Promise<boolean>}
 */
export function confirmed(question, detail) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  setText(find("#confirm-question"), question);
  setText(find("#confirm-detail"), detail);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
