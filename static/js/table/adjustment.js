/** Saying why the bankroll has changed, when it was not by play. */

import { isolate } from "../dom.js";
import { gettext } from "../i18n.js";
import { chipsText } from "../words.js";
import { note, speak } from "./notices.js";

/** @param {import("../protocol.js").FrameOf<"bankroll">} frame */
export function tellOfAdjustment({ adjustment }) {
  if (!adjustment) return;
  const values = { chips: chipsText(Math.abs(adjustment.amount)), reason: isolate(adjustment.reason) };
  const sentence =
    adjustment.amount > 0
      ? // Translators: chips is such as "50 chips", and the reason is what the staff typed.
        gettext("Staff added %(chips)s to your bankroll: “%(reason)s”", values)
      : gettext("Staff took %(chips)s from your bankroll: “%(reason)s”", values);
  note(sentence);
  speak(sentence);
}
