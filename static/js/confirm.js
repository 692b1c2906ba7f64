/** Asking before something that cannot be undone, in the dialog of templates/table/confirm.html. */

import { find, setText } from "./dom.js";

/**
 * @param {string} action Such as "Close the table". It is both the question and the button.
 * @param {string} consequence
 * @returns {Promise<boolean>}
 */
export function confirmed(action, consequence) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  setText(find("#confirm-title"), `${action}?`);
  setText(find("#confirm-text"), consequence);
  setText(find("#confirm-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
