/** One hand, a player's or the dealer's: its cards, its total and its result. */

import { renderCards, SOFT_TOTAL } from "../cards.js";
import { captioned, find, html } from "../dom.js";
import { pgettext } from "../i18n.js";
import { resultOf } from "../words.js";

/** @import {Dealer, Hand} from "../protocol.js" */

export function handElement() {
  return html("div", { class: "hand" }, html("div", { class: "cards" }), html("div", { class: "score" }));
}

/**
 * @param {Element} element
 * @param {Dealer & Partial<Hand>} hand
 * @param {boolean} [plain] Whether its cards show only their index.
 */
export function renderHand(element, hand, plain = false) {
  renderCards(find(".cards", element), hand.cards, plain);
  const { outcome, word, amount } = resultOf(hand);
  const score = find(".score", element);
  const summary = [hand.total, hand.soft, hand.doubled, outcome, amount].join();
  if (score.dataset.summary === summary) return;
  score.dataset.summary = summary;

  element.classList.toggle("judged", outcome !== null);
  element.classList.toggle("natural", outcome === "natural");
  element.classList.toggle("paid", hand.outcome != null);
  score.replaceChildren();
  if (hand.total) {
    const total = hand.soft && hand.total !== 21 ? captioned(SOFT_TOTAL, String(hand.total), "soft") : [String(hand.total)];
    score.append(html("span", { class: "total" }, ...total));
  }
  if (outcome) {
    const words = [html("span", { class: "word" }, word), " ", html("span", { class: "amount" }, amount)];
    score.append(html("span", { class: `outcome ${outcome}${amount ? " priced" : ""}` }, ...words));
  } else if (hand.doubled) {
    score.append(html("span", { class: "doubled" }, pgettext("hand", "doubled")));
  }
}
