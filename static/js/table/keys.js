/** Keyboard play. A key presses the same button that a finger would, and never while typing. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { showSidebar } from "./sidebar.js";
import { openDialog } from "./dialogs.js";
import { note } from "./notices.js";
import { preferences } from "./preferences.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  h: '[data-move="hit"]',
  s: '[data-move="stand"]',
  d: '[data-move="double"]',
  p: '[data-move="split"]',
  r: '[data-move="surrender"]',
  y: "#insure",
  n: "#decline",
  t: "#ask-hint",
  enter: "#bet",
};

export function mountKeys() {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key?.toLowerCase() ?? "";
    if (!preferences.keys || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("input, select, textarea") || document.querySelector("dialog[open]")) return;
    if (key === "enter" && target.closest("a, button")) return;

    if (/^\d$/.test(key)) {
      // The digit then lands in the field.
      find("#amount").focus();
      return;
    }
    if (key in BUTTONS) {
      if (!find(BUTTONS[key]).closest("[hidden]")) find(BUTTONS[key]).click();
    } else if (key === "?") {
      openDialog("keys");
    } else if (key === "c") {
      showSidebar("chat");
      find("#chat-text").focus();
    } else if (key === "m") {
      find('[data-preference="sound"]').click();
      note(preferences.sound ? gettext("Sounds on") : gettext("Sounds off"));
    } else {
      return;
    }
    event.preventDefault();
  });
}
