/** The host's console. Each control sends one command, and the table says whether it may. */

import { AmountError, formatChips, parseAmount } from "../amounts.js";
import { confirmed } from "../confirm.js";
import { Connection, Refusal } from "../connection.js";
import { find, findAll, setText } from "../dom.js";
import "../pages/copy.js";
import { refresh } from "../pages/refresh.js";
import { seatOf } from "../state.js";
import { counted } from "../words.js";
import { People } from "./people.js";
import { allNeedRebuys, nightOf, progress, stillAwaited } from "./ranking.js";
import { toast } from "./toast.js";

/** @import {Command, Table} from "../protocol.js" */

const page = find("#console");
/** @type {HTMLInputElement} */
const latecomers = find("#latecomers");
/** @type {HTMLInputElement} */
const minimum = find("#minimum-bet");

/** @type {Connection} */
const connection = new Connection(page.dataset.slug ?? "", {
  snapshot: show,
  update(events, table) {
    if (events.some(({ type }) => type === "invitation_renewed")) refresh(location.href, ["invitation", "screen-code"]);
    if (events.some(({ change }) => change === "started")) find("#setting-up").removeAttribute("open");
    show(table);
  },
  status(status, message) {
    if (status === "ended") location.reload();
    toast(status === "live" ? "" : message, { stays: true });
  },
});
const people = new People(connection);

/** @param {Table} table */
function show(table) {
  const night = nightOf(table);
  if (night.stage === "over") location.assign(page.dataset.results ?? "");
  else if (table.host !== connection.player) location.reload();

  const paused = table.status === "paused" || table.pending === "paused";
  setText(find("#progress"), progress(night));
  setText(find("#situation"), situation(table));
  find("#start").hidden = night.stage !== "gathering" || paused;
  find("#pause").hidden = night.stage !== "playing" || paused;
  find("#resume").hidden = !paused;
  find("#all-broke").hidden = !paused || !allNeedRebuys(table);
  setText(find("#own-table"), seatOf(table, connection.player) ? "Play my hand" : "Watch the table");
  latecomers.checked = night.latecomers;

  const { min_bet: least, max_bet: most } = table.next_settings ?? table.settings;
  const when = table.next_settings ? "From the next round, bets" : "Bets";
  setText(find("#limits"), `${when} are ${formatChips(least)} to ${formatChips(most)}.`);
  minimum.placeholder = formatChips(least);
  people.show();
}

/** @param {Table} table */
function situation(table) {
  const night = nightOf(table);
  if (table.pending) return table.pending === "paused" ? "Pauses after this round" : "Ends after this round";
  if (table.status === "paused") return "Paused";
  const seats = Object.values(table.seats);
  if (night.stage === "gathering") return `${counted(seats.length, "player")} · ${counted(night.rounds, "round")}`;
  return stillAwaited(table);
}

/**
 * @param {Command} command
 * @returns {Promise<boolean>} Whether the table took it. If not, the host is told why.
 */
async function send(command) {
  try {
    await connection.send(command);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    if (connection.table) show(connection.table);
    return false;
  }
}

/** @param {Command} command One that changes the number of rounds. */
async function changeLength(command) {
  if ((await send(command)) && connection.table) {
    toast(`The night now has ${counted(nightOf(connection.table).rounds, "round")}.`);
  }
}

for (const button of findAll("[data-command]")) {
  button.addEventListener("click", async () => {
    const { command: type = "", confirm, detail = "" } = button.dataset;
    if (!confirm || (await confirmed(confirm, detail))) send({ type });
  });
}

for (const button of findAll("[data-rounds]")) {
  button.addEventListener("click", () => changeLength({ type: "add_rounds", rounds: Number(button.dataset.rounds) }));
}

find("#last-three").addEventListener("click", () => changeLength({ type: "call_last_three" }));
latecomers.addEventListener("change", () => send({ type: "admit_latecomers", admit: latecomers.checked }));

find("#minimum").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const least = parseAmount(minimum.value, { whole: true });
    const most = (connection.table?.next_settings ?? connection.table?.settings)?.max_bet ?? least;
    const detail = `The maximum is ${formatChips(most)}. Every bet will then be ${formatChips(least)}.`;
    if (least > most && !(await confirmed("Raise the maximum too", detail))) return;
    const settings = { min_bet: least, max_bet: Math.max(least, most) };
    if (await send({ type: "configure", settings })) minimum.value = "";
  } catch (error) {
    if (!(error instanceof AmountError)) throw error;
    toast(error.message);
  }
});
