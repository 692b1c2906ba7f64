/** On every page, a key that is held down or pressed twice works a control once, as a double tap does. */

import { carryAcrossPages } from "./carry.js";
import { DOUBLE_PRESS, mayRepeat } from "./taps.js";

/** @type {{key: string, at: number} | undefined} The last press that was not itself a second one. */
let last;
/** @type {WeakSet<KeyboardEvent>} */
const doubles = new WeakSet();

/**
 * @param {KeyboardEvent} event
 * @param {Element} control What the key would work.
 */
export function isSecondPress(event, control) {
  return event.repeat || (doubles.has(event) && !mayRepeat(control));
}

/**
 * Whether an input method has the key. Safari ends a composition before it reports the key that did.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {KeyboardEvent} event */
function notePress(event) {
  const { key, target } = event;
  if (isComposing(event) || !(target instanceof Element)) return;
  if (last && last.key === key && performance.now() - last.at < DOUBLE_PRESS) doubles.add(event);
  else last = { key, at: performance.now() };

  const works = key === "Enter" ? !target.matches("textarea") : key === " " && target.matches("button, summary, [type=checkbox]");
  if (works && isSecondPress(event, target)) event.preventDefault();
}

carryAcrossPages("key", () => last, (press) => (last = press));
addEventListener("keydown", notePress, true);
// Whoever types or points between two presses means both.
addEventListener("pointerdown", () => (last = undefined), true);
addEventListener("input", (event) => event instanceof InputEvent && (last = undefined), true);
