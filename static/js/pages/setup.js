/** The create forms: a preset fills in each rule, and the odds and the pace advice follow along. */

import { find } from "../dom.js";
import { checkNumbers, numberIn } from "../numbers.js";
import "../odds/summary.js";

const MOST_SEATS_IN_TURN = 7;

/** @type {HTMLFormElement} */
const form = find("#setup");
/** @type {Record<string, Record<string, string>>} Each preset's value for each rule's field. */
const presets = JSON.parse(find("#presets").textContent ?? "");
const suggestion = find("#pace-suggestion");

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

function presetRules() {
  return Object.entries(presets[field("preset").value] ?? {});
}

function advise() {
  checkNumbers(form);
  const seats = field("seats");
  suggestion.hidden = !(numberIn(seats) > MOST_SEATS_IN_TURN) || field("pace").value !== "in_turn";
  const rules = presetRules().map(([key]) => field(key));
  const changed = presetRules().some(([key, value]) => field(key).value !== value);
  find("#own-rules").hidden = !changed;
  if (![seats, ...rules].every((each) => each.value && each.validity.valid)) return;
  const query = new URLSearchParams([seats, ...rules].map((each) => [each.name, each.value]));
  const odds = find("odds-summary");
  if (odds.getAttribute("query") !== String(query)) odds.setAttribute("query", String(query));
}

// Without this script a blank rule means the preset's. With it, the value itself is shown.
for (const [key, value] of presetRules()) {
  field(key).value ||= value;
  field(key).querySelector("option[value='']")?.remove();
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "preset") {
    for (const [key, value] of presetRules()) field(key).value = value;
  }
  advise();
});
field("seats").addEventListener("input", advise);

// A browser cannot point at a bad value inside a closed disclosure.
form.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  true,
);

find("button", suggestion).addEventListener("click", () => {
  field("pace").value = "all_at_once";
  field("pace").focus();
  advise();
});

advise();
