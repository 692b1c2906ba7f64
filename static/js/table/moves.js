/** The five moves and the insurance prompt. What is legal, and why not, comes from the server. */

import { formatChips } from "../amounts.js";
import { find, findAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { reasonText } from "../reasons.js";
import { isAvailable, setAvailable } from "./dock.js";
import { refuse } from "./notices.js";

/** @import {Page, Part} from "./page.js" */
/** @import {Move} from "../protocol.js" */

/**
 * @param {Page} page
 * @returns {Part}
 */
export function mountMoves(page) {
  const moves = findAll("[data-move]");
  const insure = find("#insure");
  const decline = find("#decline");
  let premium = 0;

  /**
   * @param {HTMLElement} button
   * @param {Parameters<Page["answer"]>[0]} command
   */
  async function press(button, command) {
    if (!isAvailable(button)) {
      if (button.title) refuse(button.title);
      return;
    }
    button.classList.add("taken");
    await page.answer(command);
    button.classList.remove("taken");
  }

  for (const button of moves) button.onclick = () => press(button, { type: /** @type {Move} */ (button.dataset.move) });
  insure.onclick = () => press(insure, { type: "insure", amount: premium });
  decline.onclick = () => press(decline, { type: "insure", amount: 0 });

  return ({ me, question }) => {
    const play = question?.kind === "play" ? question : null;
    for (const button of moves) {
      const move = /** @type {Move} */ (button.dataset.move);
      const cost = play?.moves[move];
      const reason = reasonText(play?.reasons?.[move], play?.unavailable[move] ?? "");
      setAvailable(button, cost !== undefined);
      button.title = reason;
      button.dataset.about = String(me?.question?.kind === "play" ? me.question.hand : 0);
      setText(find("small", button), cost ? `+${formatChips(cost)}` : "");
      setText(find(`#${move}-note`), cost ? gettext("Stakes %(amount)s more.", { amount: formatChips(cost) }) : reason);
    }

    if (me?.question?.kind === "insurance") premium = me.question.max;
    setText(insure, gettext("Insure for %(amount)s", { amount: formatChips(premium) }));
    for (const button of [insure, decline]) setAvailable(button, question?.kind === "insurance");
  };
}
