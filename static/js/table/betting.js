/** The bet form: chips to tap, an amount to type, undo and clear. */

import { AmountError, CHIP, formatChips, parseAmount } from "../amounts.js";
import { find, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { contribution, noteBetAccepted } from "../odds/witness.js";
import { isAvailable, setAvailable } from "./dock.js";
import { refuse } from "./notices.js";
import { sound } from "./sound.js";

/** @import {Page, Part} from "./page.js" */
/** @import {BetQuestion} from "../protocol.js" */

/**
 * @param {Page} page
 * @returns {Part}
 */
export function mountBetting(page) {
  const field = /** @type {HTMLInputElement} */ (find("#amount"));
  const chips = findAll(".rack .chip");
  /** @type {BetQuestion | null} */
  let question = null;
  /** @type {string[]} What the field held before each change. Empty while it holds the suggestion. */
  let earlier = [];
  let typing = false;
  let round = 0;

  /** The amount in the field, or 0 if it holds none. */
  function typed() {
    try {
      return parseAmount(field.value);
    } catch {
      return 0;
    }
  }

  /** The first chip replaces the suggested amount, and the next ones add to it. */
  const pile = () => (earlier.length ? typed() : 0);

  function refresh() {
    for (const chip of chips) setAvailable(chip, question !== null && pile() < question.max);
    setAvailable(find("#undo"), question !== null && earlier.length > 0);
    setAvailable(find("#clear"), question !== null && field.value !== "");
    setAvailable(find("#bet"), question !== null);
    page.setDraft(typed());
  }

  /** @param {string} text */
  function change(text) {
    earlier.push(field.value);
    field.value = text;
    typing = false;
    refresh();
  }

  for (const chip of chips) {
    chip.onclick = () => {
      if (!question) return;
      const wanted = pile() + Number(chip.dataset.value) * CHIP;
      refuse(wanted > question.max ? gettext("The most that you can bet is %(amount)s.", { amount: formatChips(question.max) }) : "");
      if (!isAvailable(chip)) return;
      change(formatChips(Math.min(wanted, question.max)));
      sound("chip");
    };
  }
  find("#clear").onclick = () => isAvailable(find("#clear")) && change("");
  find("#undo").onclick = () => {
    field.value = earlier.pop() ?? field.value;
    typing = false;
    refresh();
  };
  field.onfocus = () => field.select();
  field.onbeforeinput = () => {
    if (!typing) earlier.push(field.value);
    typing = true;
  };
  field.oninput = () => {
    field.removeAttribute("aria-invalid");
    refresh();
  };

  find("#betting").onsubmit = async (event) => {
    event.preventDefault();
    const { table, player } = page.connection;
    if (!question || !table) return;
    try {
      const amount = parseAmount(field.value);
      const value = contribution(page.slug, table.shoe);
      if ((await page.answer({ type: "bet", amount, contribution: value })) && value) noteBetAccepted(page.slug, table, player);
    } catch (error) {
      if (!(error instanceof AmountError)) throw error;
      field.setAttribute("aria-invalid", "true");
      refuse(error.message);
    }
  };

  return ({ table, me, question: open }) => {
    question = open?.kind === "bet" ? open : null;
    if (question && me && (table.round !== round || !earlier.length)) {
      const suggestion = formatChips(Math.min(Math.max(me.last_bet, question.min), question.max));
      if (field.value !== suggestion) field.value = suggestion;
      field.removeAttribute("aria-invalid");
      round = table.round;
      earlier = [];
      typing = false;
    }
    refresh();
  };
}
