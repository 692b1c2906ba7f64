/** The page of a retired shoe: its cards, and the Verify button. */

import { cardElement } from "../cards.js";
import { captioned, find, findAll, html, icon } from "../dom.js";
import { gettext, ngettext, pgettext, sentences } from "../i18n.js";
import "../pages/copy.js";
import { commandOptions, notesOf } from "./notes.js";
import { conclusion, verify } from "./verify.js";
import { recall } from "./witness.js";

/** @import {Check, ShoeRecord} from "./verify.js" */

/** @type {ShoeRecord} */
const record = JSON.parse(find("#record").textContent ?? "");
const button = find("#verify");
const [table, shoe] = [button.dataset.table ?? "", Number(button.dataset.shoe)];
const notes = notesOf(table, shoe, recall(table, shoe), record.contributions);

findAll("[data-dealt]").forEach((row, index) => {
  row.append(...(record.rounds[index]?.cards ?? []).map((card) => cardElement(card)));
});
for (const value of findAll("[data-contribution]")) {
  if (value.textContent === notes.contribution) value.after(" ", html("span", { class: "badge brass" }, pgettext("value in a shuffle", "Yours")));
}

/** @type {HTMLInputElement} */
const command = find("#command");
command.value = `${command.defaultValue} ${commandOptions(notes)}`;

button.addEventListener("click", () => {
  const checks = verify(record, notes);
  const [title, words] = inWords(conclusion(record, notes, checks));
  find("#verify-title").textContent = title;
  find("#verdict").textContent = words;
  find("#checks").replaceChildren(...checks.map(checkElement));
  find("#checks").hidden = false;
});

/**
 * @param {ReturnType<typeof conclusion>} reached
 * @returns {[string, string]}
 */
function inWords(reached) {
  switch (reached) {
    case "failed":
      return [gettext("This shoe does not verify"), gettext("Download the record and show it to whoever runs this site.")];
    case "consistent":
      return [gettext("The record is consistent"), gettext("A browser that watched the shoe's first deal can also check that it was promised in advance.")];
    case "partial": {
      const seen = Object.keys(notes.rounds ?? {}).length;
      const watched = ngettext(
        "This browser watched %(seen)s of the record's %(count)s round.",
        "This browser watched %(seen)s of the record's %(count)s rounds.",
        record.rounds.length,
        { seen },
      );
      return [gettext("The order was fixed in advance"), sentences(watched, gettext("All that it saw was dealt as promised, and it cannot speak for the rest."))];
    }
    case "verified":
      return [gettext("Verified"), gettext("This shoe was dealt exactly as it was promised.")];
  }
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
