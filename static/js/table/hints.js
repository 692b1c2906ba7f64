/** The private hint: the best move, why, and what each move is worth. */

import { formatNet } from "../amounts.js";
import { find, findAll, html } from "../dom.js";
import { fetchHint } from "../odds/hint.js";
import { isAvailable, setAvailable } from "./dock.js";
import { refuse, speak } from "./notices.js";
import { preferences } from "./preferences.js";

/** @import {Page, Part} from "./page.js" */

/** @param {string} move */
function moveName(move) {
  return move === "decline" ? "No insurance" : move.charAt(0).toUpperCase() + move.slice(1);
}

/**
 * @param {Page} page
 * @returns {Part}
 */
export function mountHints(page) {
  const button = find("#ask-hint");
  const card = find("#hint");
  /** The decision that a hint can be had for, and the last one that it was asked for. */
  let decision = "";
  let asked = "";

  function dismiss() {
    card.hidden = true;
    for (const advised of findAll(".advised")) advised.classList.remove("advised");
  }

  /** @param {boolean} requested Whether the player asked just now, and so hears of a failure. */
  async function show(requested) {
    asked = decision;
    try {
      const hint = await fetchHint(page.slug);
      if (hint.decision !== decision) return;
      const worth = Object.entries(hint.worth).map(([move, amount]) => html("span", {}, `${moveName(move)} ${formatNet(amount)}`));
      card.replaceChildren(html("strong", {}, `${moveName(hint.move)}. `), hint.why, html("small", {}, html("span", {}, "On average:"), ...worth));
      card.hidden = false;
      document.querySelector(`[data-move="${hint.move}"], #${hint.move}`)?.classList.add("advised");
      speak(`Hint: ${moveName(hint.move)}. ${hint.why}`);
    } catch (error) {
      if (requested && error instanceof Error) refuse(error.message);
    }
  }

  button.onclick = () => {
    if (!card.hidden) dismiss();
    else if (isAvailable(button)) show(true);
    else refuse(button.dataset.reason ?? "");
  };

  return ({ table, question }) => {
    const { hints } = table.settings;
    const current = hints && question && question.kind !== "bet" ? question.decision : "";
    if (current !== decision) dismiss();
    decision = current;
    setAvailable(button, decision !== "");
    button.dataset.reason = hints ? "Ask for a hint when it is your turn." : "The host has switched hints off.";
    if (decision && preferences.hints && asked !== decision) show(false);
  };
}
