/**
 * The one rule for taps and clicks, on every page: a control is held, and takes none, for half a
 * second after it was tapped, or after it came to where a finger was going for something else.
 *
 * Controls are found by looking at the page. `data-repeats` marks one that is meant to be tapped
 * in quick succession, and `data-about` tells apart the questions that one control answers.
 */

import { carryAcrossPages } from "./carry.js";

/** Two presses within this many milliseconds are a double press, as desktops count by default. */
export const DOUBLE_PRESS = 500;
/** How far, in pixels, the second tap of a pair may land from the first. */
const FINGER = 24;

const CONTROLS = "a[href], button, input, label, select, summary, textarea";
/** A second click in these selects a word, or picks from a list. */
const FIELDS = "input:not([type=checkbox], [type=radio], [type=submit]), select, textarea";
/** `taken` is a control whose answer is on its way, which an impatient finger taps again. */
const DIMMED = ':disabled, [aria-disabled="true"]:not(.taken)';

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{control: Element, meaning: string, box: Box, dimmed: boolean, covered: boolean}} Sighting */
/** @typedef {{box: Box, until: number, known: Sighting[]}} Aim Where a finger may be going, and what is no surprise there. */

/** @type {Sighting[]} */
let shown = [];
/** @type {Aim[]} */
let aims = [];
/** @type {Map<Element, ReturnType<typeof setTimeout>>} */
const held = new Map();
/** Whether the press under way began on a held control, or is the second of a pair and on none. */
let stray = false;
/** @type {Sighting[]} The control that the press under way began on. No shift of the page takes it away. */
let pressed = [];
/** @type {EventTarget | null} */
let pressBeganOn = null;
/** @type {{box: Box, at: number} | undefined} */
let lastTap;

/** @param {Element} control */
export function mayRepeat(control) {
  return control.matches("[data-repeats]") && !held.has(control);
}

/** @returns {Sighting[]} */
function survey() {
  const modal = document.querySelector("dialog[open]") !== null;
  return [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width || control.checkVisibility?.() === false) return [];
    // Only its own words: those of its parts are live figures, such as a player's chips.
    const words = [...control.childNodes].map((node) => node.nodeValue ?? "").join("");
    const meaning = control.getAttribute("data-about") ?? control.getAttribute("href") ?? words;
    return [{ control, meaning, box, dimmed: control.matches(DIMMED), covered: modal && !control.closest("dialog") }];
  });
}

/**
 * A list that is fetched again has new elements for the same controls.
 * @param {Sighting} a
 * @param {Sighting} b
 */
function isSame(a, b) {
  const identity = (/** @type {Element} */ control) => (control.localName === "a" ? "link" : control.id || control);
  return a.meaning === b.meaning && identity(a.control) === identity(b.control);
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} [reach]
 * @returns {Box}
 */
function around(x, y, reach = 1.5) {
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

/**
 * @param {Box} box
 * @param {Sighting[]} known
 */
function aimAt(box, known) {
  aims.push({ box, known: [...known], until: performance.now() + DOUBLE_PRESS });
}

function liveAims() {
  aims = aims.filter(({ until }) => until > performance.now());
  return aims;
}

/** @param {Element} control */
function hold(control) {
  clearTimeout(held.get(control));
  control.toggleAttribute("data-held", true);
  const release = () => {
    held.delete(control);
    control.removeAttribute("data-held");
  };
  held.set(control, setTimeout(release, DOUBLE_PRESS));
}

/** A finger may be on its way to any control that has just gone, moved or changed. */
function look() {
  const before = shown;
  shown = survey();
  for (const old of before) {
    if (old.dimmed || old.covered) continue;
    const middle = around((old.box.left + old.box.right) / 2, (old.box.top + old.box.bottom) / 2);
    if (!shown.some((now) => isSame(now, old) && !now.dimmed && overlap(now.box, middle))) aimAt(old.box, [old]);
  }
  for (const { box, known } of liveAims()) {
    const surprises = shown.filter((now) => overlap(now.box, box) && ![...known, ...pressed].some((each) => isSame(each, now)));
    for (const { control } of surprises) hold(control);
    known.push(...surprises);
  }
}

/** @param {PointerEvent} event */
function notePointerDown({ target, clientX, clientY }) {
  const point = around(clientX, clientY);
  const hit = /** @type {Element} */ (target).closest(CONTROLS);
  pressBeganOn = target;
  shown = survey();
  // Touch screens hand a tap that hits nothing to the nearest control.
  pressed = shown.filter(({ control, box }) => control === hit && overlap(box, point));
  const guarded = [...liveAims(), ...shown.filter(({ control }) => held.has(control))];
  stray = !pressed.length && guarded.some(({ box }) => overlap(box, point));
}

/** @param {MouseEvent} event */
function dropIfStray(event) {
  // Selecting a field's text may end outside its dialog, which browsers report as a click on the backdrop.
  const dragged = event.target instanceof HTMLDialogElement && event.target !== pressBeganOn;
  // A click that a key made has no count.
  if (!(stray || dragged) || !event.detail) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function noteTap({ target, detail, clientX, clientY }) {
  for (const { known } of aims) known.push(...pressed);
  pressed = [];
  if (!detail || !(target instanceof Element)) return;
  const control = target.closest(CONTROLS);
  if (control?.matches(FIELDS) || !(control || target.matches("dialog"))) return;
  lastTap = { box: around(clientX, clientY, FINGER), at: performance.now() };
  const dialog = target.closest("dialog");
  aimAt(lastTap.box, shown.filter((each) => each.control.closest("dialog") === dialog));
  if (!control || control.matches(`[data-repeats], ${DIMMED}`)) return;
  hold(control);
  if (control.matches("input") && control.parentElement?.matches("label")) hold(control.parentElement);
}

addEventListener("pointerdown", notePointerDown, true);
addEventListener("pointercancel", () => (pressed = []), true);
addEventListener("mousedown", dropIfStray, true);
addEventListener("click", dropIfStray, true);
addEventListener("click", noteTap, true);
// What moves because its reader scrolls or turns the phone surprises nobody.
for (const type of ["scroll", "resize", "load"]) addEventListener(type, () => (shown = survey()), { capture: true, passive: true });
new MutationObserver((changes) => {
  if (changes.some(({ attributeName }) => attributeName !== "data-held")) look();
}).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
look();
carryAcrossPages("tap", () => lastTap, ({ box }) => {
  aimAt(box, []);
  look();
});
