/** Passing messages: a note on the felt, a refusal by the buttons, and speech for screen readers. */

import { find, findAll, html } from "../dom.js";

const SHOWN_FOR = 5000;
const SPOKEN_KEPT = 12;

/** @type {Map<HTMLElement, ReturnType<typeof setTimeout>>} */
const timers = new Map();

/** @param {...(Node | string)} content */
export function note(...content) {
  flash(find("#note"), content);
}

/**
 * Say why something was refused, where the player is looking. "" takes the last refusal away.
 * @param {string} message
 */
export function refuse(message) {
  for (const shown of findAll(".refusal")) shown.hidden = true;
  if (!message) return;
  const inDialog = findAll("dialog[open] .refusal").at(-1);
  if (inDialog) {
    inDialog.textContent = message;
    inDialog.hidden = false;
  } else {
    flash(find("#refusal"), [message]);
    speak(message);
  }
}

/** @param {string} sentence */
export function speak(sentence) {
  const narrator = find("#narrator");
  narrator.append(html("p", {}, sentence));
  if (narrator.children.length > SPOKEN_KEPT) narrator.firstElementChild?.remove();
}

/**
 * @param {HTMLElement} element
 * @param {(Node | string)[]} content
 */
function flash(element, content) {
  element.replaceChildren(...content);
  element.hidden = false;
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => (element.hidden = true), SHOWN_FOR));
}
