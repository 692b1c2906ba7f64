/** Keeps the lobby's tables and the header's bankroll live. */

import { formatChips } from "../amounts.js";
import { find, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { reloadIfOutdated } from "../outdated.js";
import { reasonText } from "../reasons.js";
import { refresh } from "./refresh.js";

/** @import {LobbyFrame} from "../protocol.js" */

const SIGNED_OUT = 4401;
const LONGEST_WAIT = 15_000;
let failures = 0;

function showTables() {
  if (!document.hidden) refresh("/", ["tables"]);
}

/** @param {string} message */
function showTrouble(message) {
  find("#trouble").hidden = !message;
  find("#trouble").textContent = message;
}

function listen() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/lobby/`);
  socket.onopen = () => {
    failures = 0;
    showTrouble("");
    showTables();
  };
  socket.onmessage = ({ data }) => {
    /** @type {LobbyFrame} */
    const frame = JSON.parse(data);
    if (frame.type === "welcome") {
      reloadIfOutdated(frame.build);
    } else if (frame.type === "trouble") {
      showTrouble(reasonText(frame.reason, frame.message));
    } else if (frame.type === "lobby") {
      showTrouble("");
      showTables();
    } else if (frame.type === "bankroll") {
      for (const figure of findAll("[data-bankroll]")) figure.textContent = formatChips(frame.bankroll);
    }
  };
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) return;
    // Leaving the page closes the socket too, so one loss is not yet worth a word.
    if (failures) showTrouble(gettext("Reconnecting… The tables below may be out of date."));
    setTimeout(listen, Math.min(LONGEST_WAIT, 1000 * 2 ** failures++) * (0.5 + Math.random() / 2));
  };
}

document.addEventListener("visibilitychange", showTables);
listen();
