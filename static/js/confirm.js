/** Asking before something that cannot be undone, in the dialog of templates/table/confirm.html. */

import { find, setText } from "./dom.js";

/**
 * @typedef {object} Confirmation
 * @property {string} question
 * @property {string} consequence
 * @property {string} action The label of the button that goes ahead.
 */

/**
 * @param {Confirmation} confirmation
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, consequence, action }) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  setText(find("#confirm-title"), question);
  setText(find("#confirm-text"), consequence);
  setText(find("#confirm-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
