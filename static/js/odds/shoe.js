/** The page of a retired shoe: its cards, and the Verify button. */

import { cardElement } from "../cards.js";
import { captioned, find, findAll, html, icon } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import "../pages/copy.js";
import { verify } from "./verify.js";
import { recall } from "./witness.js";

/** @import {Check, ShoeRecord} from "./verify.js" */
/** @import {Memory} from "./witness.js" */

/** @type {ShoeRecord} */
const record = JSON.parse(find("#record").textContent ?? "");
const button = find("#verify");
const memory = recall(button.dataset.table ?? "", Number(button.dataset.shoe));

findAll("[data-dealt]").forEach((row, index) => {
  row.append(...(record.rounds[index]?.cards ?? []).map((card) => cardElement(card)));
});
for (const value of findAll("[data-contribution]")) {
  if (value.textContent === memory?.value) value.after(" ", html("span", { class: "badge brass" }, pgettext("value in a shuffle", "Yours")));
}

/** @type {HTMLInputElement} */
const command = find("#command");
if (memory) command.value += options(memory);

button.addEventListener("click", () => {
  const checks = verify(record, memory);
  const [title, words] = conclusion(checks);
  find("#verify-title").textContent = title;
  find("#verdict").textContent = words;
  find("#checks").replaceChildren(...checks.map(checkElement));
  find("#checks").hidden = false;
});

/**
 * @param {Check[]} checks
 * @returns {[string, string]}
 */
function conclusion(checks) {
  if (checks.some((check) => check.passed === false)) {
    return [gettext("This shoe does not verify"), gettext("Download the record and show it to whoever runs this site.")];
  }
  if (!memory?.early || !memory.recipe?.atDeal) {
    return [gettext("The record is consistent"), gettext("A browser that watched the shoe's first deal can also check that it was promised in advance.")];
  }
  return [gettext("Verified"), gettext("This shoe was dealt exactly as it was promised.")];
}

/**
 * This browser's notes, for `blackjack verify`. They go to a shell, so only plain words are given.
 * @param {Memory} notes
 */
function options({ commitment, value, accepted, recipe }) {
  const noted = { commitment, contribution: accepted ? value : undefined, values: recipe?.values.join(" "), decks: recipe?.decks };
  const given = Object.entries(noted).filter(([, each]) => each !== undefined);
  return given.map(([option, each]) => ` --${option} "${String(each).replace(/[^\w ]/g, "")}"`).join("");
}

/** @param {Check} check */
function checkElement({ passed, finding }) {
  const [mark, caption] =
    // Translators: finding is a sentence about one check of a shoe.
    passed === null ? ["minus", gettext("Not checked: %(finding)s")]
    : passed ? ["check", gettext("Passed: %(finding)s")]
    : ["close", gettext("Failed: %(finding)s")];
  return html("li", { "data-passed": String(passed) }, icon(mark), html("span", {}, ...captioned(caption, finding, "visually-hidden")));
}
