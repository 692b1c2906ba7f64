/** What moves and sounds as events happen: cards from the shoe, and chips to whoever won them. */

import { formatChips } from "../amounts.js";
import { chipStack } from "../chips.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { animate, fly, slideIn } from "../motion.js";
import { FLIGHT } from "../playback.js";
import { note } from "./notices.js";
import { sound } from "./sound.js";

/** @import {Part, View} from "./page.js" */
/** @import {TableEvent} from "../protocol.js" */

/** Past this many at once, only the player's own and the dealer's things travel. */
const MOST_FLIGHTS = 10;

/** @returns {Part} */
export function mountEffects() {
  return (view, events, live) => {
    if (!live) return;
    const crowd = find("#cloth").classList.contains("crowd");
    const busy = events.filter((event) => event.type === "settled").length > MOST_FLIGHTS;
    for (const event of events) {
      const place = event.seat == null ? find("#dealer") : document.querySelector(`[data-seat="${event.seat}"]`);
      const near = event.seat == null || event.seat === view.me?.id;
      if (!place) continue;
      if (event.type === "card" && (near || (!crowd && view.table.settings.pace === "in_turn"))) deal(place, event);
      else if (event.type === "settled" && (near || !busy)) pay(place, event);
      else if ((event.type === "bet" || event.cost) && (near || !crowd)) stake(place);
      else if (event.type === "peek") peek(place);
      if (event.seat != null && near) explain(event);
      if (near || !crowd) sound(soundOf(event, view));
    }
  };
}

/**
 * @param {Element} place
 * @param {TableEvent} event
 */
function deal(place, event) {
  const card = place.querySelectorAll(".cards")[event.hand ?? 0]?.lastElementChild?.firstElementChild;
  if (card) slideIn(card, find("#shoe"));
}

/**
 * Say what the cards on the felt cannot.
 * @param {TableEvent} event One of this player's own.
 */
function explain({ type, insurance_net: insurance, automatic, amount }) {
  if (insurance > 0) note(gettext("Your insurance wins %(amount)s.", { amount: formatChips(insurance) }));
  if (insurance < 0) note(gettext("Your insurance loses %(amount)s.", { amount: formatChips(-insurance) }));
  if (type === "forfeit") note(gettext("Time ran out, so your hand stands."));
  if (type === "bet" && automatic && amount) note(gettext("Time ran out, so %(amount)s was staked for you.", { amount: formatChips(amount) }));
}

/** @param {Element} dealer */
function peek(dealer) {
  const hole = dealer.querySelector('[data-card=""]');
  if (hole) animate(hole, { transform: ["none", "translateY(-6%) rotate(5deg)", "none"] }, { duration: 400 });
}

/** @param {Element} place */
function stake(place) {
  const stack = place.querySelector(".chip-stack");
  if (stack) animate(stack, { transform: ["translateY(0.8rem) scale(1.25)", "none"], opacity: [0.3, 1] });
}

/**
 * @param {Element} place
 * @param {TableEvent} event
 */
function pay(place, { stake: staked, payout }) {
  const [tray, spot, plate] = [find("#tray"), find(".circle", place), find(".plate", place)].map((each) => each.getBoundingClientRect());
  const manner = { duration: 2 * FLIGHT };
  const stack = place.querySelector(".chip-stack");
  if (stack) animate(stack, { opacity: [0, 0] }, { duration: 2 * FLIGHT + 50 });
  const start = spot.width ? spot : plate;
  if (payout > staked) fly(chipStack(payout - staked), tray, plate, manner);
  if (payout < staked) fly(chipStack(staked - payout), start, tray, manner);
  if (payout) fly(chipStack(Math.min(payout, staked)), start, plate, manner);
}

/**
 * @param {TableEvent} event
 * @param {View} view
 */
function soundOf(event, { me }) {
  if (event.type === "card" || event.type === "reveal") return "card";
  if (event.type === "bet" || event.cost) return "chip";
  if (event.type !== "settled" || event.seat !== me?.id) return null;
  return event.payout > event.stake ? "win" : event.payout < event.stake ? "lose" : "chip";
}
