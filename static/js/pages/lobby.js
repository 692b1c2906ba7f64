/** Keeps the lobby's tables and the header's bankroll live. */

import { formatChips } from "../amounts.js";
import { findAll } from "../dom.js";
import { refresh } from "./refresh.js";

const SIGNED_OUT = 4401;
const LONGEST_WAIT = 15_000;
let failures = 0;

function showTables() {
  if (!document.hidden) refresh("/", ["tables"]);
}

function listen() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/lobby/`);
  socket.onopen = () => {
    failures = 0;
    showTables();
  };
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "lobby") showTables();
    if (frame.type === "bankroll") {
      for (const figure of findAll("[data-bankroll]")) figure.textContent = formatChips(frame.bankroll);
    }
  };
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) return;
    setTimeout(listen, Math.min(LONGEST_WAIT, 1000 * 2 ** failures++) * (0.5 + Math.random() / 2));
  };
}

document.addEventListener("visibilitychange", showTables);
listen();
