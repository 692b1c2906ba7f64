/** Calling the player when the table waits for them: the tab's title, a chime, a buzz, speech. */

import { totalText } from "../cards.js";
import { speak } from "./notices.js";
import { sound } from "./sound.js";

/** @import {Part, View} from "./page.js" */

const TITLES = { bet: "Place your bet", insurance: "Insurance?", play: "Your turn" };

/** @returns {Part} */
export function mountAttention() {
  let spoken = "";
  let called = "";
  let lastTrouble = "";

  return (view) => {
    const { table, question, trouble } = view;
    const waitedFor = question && (question.kind !== "bet" || table.clock);
    const title = `${waitedFor ? `${TITLES[question.kind]} · ` : ""}${table.name} · Blackjack`;
    if (document.title !== title) document.title = title;

    if (trouble !== lastTrouble) speak(trouble || "Connected again.");
    lastTrouble = trouble;
    if (question && question.decision !== spoken) speak(prompt(view));
    spoken = question?.decision ?? spoken;

    // Once a turn, not once a card.
    const call = `${table.round}.${question?.kind}`;
    if (!waitedFor || call === called) return;
    called = call;
    sound("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  };
}

/** @param {View} view */
function prompt({ table, me, question }) {
  if (question?.kind === "insurance") return "The dealer shows an ace. Insurance?";
  if (question?.kind !== "play" || !me) return "Place your bet.";
  const which = me.hands.length > 1 ? `, hand ${question.hand + 1} of ${me.hands.length}` : "";
  const moves = new Intl.ListFormat("en", { type: "disjunction" }).format(Object.keys(question.moves));
  const against = table.dealer.soft ? "an ace" : table.dealer.total;
  return `Your turn${which}: ${totalText(me.hands[question.hand])} against ${against}. You can ${moves}.`;
}
