/** Opening and closing dialogs, and the buttons that only send a command. */

import { find, findAll, setText } from "../dom.js";
import { refuse } from "./notices.js";

/** @import {Page} from "./page.js" */

/**
 * The dialog gets an `opening` event first, to fill itself.
 * @param {string} id
 */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${id}`));
  refuse("");
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} action
 * @param {string} consequence
 * @returns {Promise<boolean>}
 */
export function confirmed(action, consequence) {
  setText(find("#confirm-title"), `${action}?`);
  setText(find("#confirm-text"), consequence);
  setText(find("#confirm-yes"), action);
  const dialog = openDialog("confirm");
  dialog.returnValue = "";
  find("#confirm-yes").onclick = () => dialog.close("yes");
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** @param {Page} page */
export function mountDialogs(page) {
  for (const button of findAll("[data-opens], [data-closes]")) {
    button.addEventListener("click", () => {
      button.closest("dialog")?.close();
      if (button.dataset.opens) openDialog(button.dataset.opens);
    });
  }
  for (const button of findAll("[data-sends]")) {
    button.onclick = () => page.send({ type: button.dataset.sends ?? "" });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // A click on the backdrop reaches the dialog itself, from outside its box.
    dialog.onclick = ({ target, clientX: x, clientY: y }) => {
      const box = dialog.getBoundingClientRect();
      if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
    };
  }
}
