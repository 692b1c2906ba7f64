/** The scoreboard and the watchers, and what can be done about each person. */

import { formatNet } from "../amounts.js";
import { confirmed } from "../confirm.js";
import { find, html, isolate, setChildren, setText } from "../dom.js";
import { isShowing } from "./sidebar.js";
import { openDialog } from "./dialogs.js";
import { prefer, preferences } from "./preferences.js";
import { absence, nameParts } from "./seat.js";

/** @import {Page, Part, View} from "./page.js" */
/** @import {Command} from "../protocol.js" */

/** @typedef {{name: string, player?: number | null, bot?: number, state?: string, net?: number}} Person */

/**
 * @param {Page} page
 * @returns {Part}
 */
export function mountPeople(page) {
  /** @type {Map<string, HTMLElement>} Rows are kept, so that focus survives an update. */
  let kept = new Map();
  find("#sidebar").addEventListener("shown", page.redraw);

  /**
   * @param {Person} person
   * @param {View} view
   */
  function label(person, { table, player }) {
    const id = person.player ?? -1;
    const tags = [id === player && "you", id === table.host && "host", person.bot && "bot", person.state];
    if (table.muted.includes(id) || preferences.muted.includes(id)) tags.push("muted");
    const chosen = person.bot ? player !== null && table.host === player : id >= 0 && id !== player;
    return { chosen, tags: tags.filter(Boolean).join(", ") };
  }

  return (view) => {
    const { table } = view;
    const watchers = Object.entries(table.watchers).map(([player, name]) => ({ name, player: Number(player) }));
    find("#watching").hidden = !watchers.length;
    setText(find("#watching span"), String(watchers.length));
    find("#watching").setAttribute("aria-label", `${watchers.length} watching`);
    if (!isShowing("players")) return;

    const before = kept;
    kept = new Map();
    /** @param {Person} person */
    const element = (person) => {
      const { chosen, tags } = label(person, view);
      const key = JSON.stringify([person.name, person.player, person.bot, chosen, person.net === undefined]);
      const row = (kept.has(key) ? null : before.get(key)) ?? personElement(person, chosen ? () => choose(page, person) : null);
      kept.set(key, row);
      setText(find("small", row), tags);
      if (person.net === undefined) return row;
      row.classList.toggle("mine", view.player !== null && person.player === view.player);
      setText(find("td", row), formatNet(person.net));
      find("td", row).className = `number ${person.net > 0 ? "gain" : person.net < 0 ? "loss" : ""}`;
      return row;
    };

    const scores = [
      ...Object.values(table.seats).map((seat) => ({ ...seat, bot: seat.bot ? seat.id : undefined, state: absence(seat) })),
      ...table.departed.map((gone) => ({ ...gone, state: "left" })),
    ];
    setChildren(find("#scores"), scores.sort((a, b) => b.net - a.net).map(element));
    setChildren(find("#watchers"), watchers.map(element));
    find("#audience").hidden = !watchers.length;
  };
}

/**
 * @param {Person} person
 * @param {(() => void) | null} onclick
 */
function personElement({ name, net }, onclick) {
  const label = html(onclick ? "button" : "span", { class: "person" }, html("bdi", {}, ...nameParts(name)), " ", html("small"));
  label.onclick = onclick;
  return net === undefined ? label : html("tr", {}, html("th", { scope: "row" }, label), html("td"));
}

/**
 * Open the dialog of what can be done about one person.
 * @param {Page} page
 * @param {Person} person
 */
function choose(page, { name, player, bot }) {
  const { table } = page.connection;
  const dialog = /** @type {HTMLDialogElement} */ (find("#person"));
  const who = isolate(name);
  /** @type {[string, () => unknown][]} */
  const actions = [];

  /**
   * @param {string} text
   * @param {Command} command
   * @param {string} [warning] If given, it is confirmed first.
   */
  const offer = (text, command, warning) => {
    const act = async () => (!warning || (await confirmed(text, warning))) && (await page.send(command)) && dialog.close();
    actions.push([text, act]);
  };

  if (player != null) {
    const hushed = preferences.muted.includes(player);
    const toggle = () => {
      prefer({ muted: hushed ? preferences.muted.filter((id) => id !== player) : [...preferences.muted, player] });
      page.redraw();
      dialog.close();
    };
    actions.push([hushed ? "Unmute for me" : "Mute for me", toggle]);
  }
  if (table?.host != null && table.host === page.connection.player) {
    if (player == null) {
      offer("Remove this bot", { type: "remove_bot", seat: bot });
    } else {
      const muted = table.muted.includes(player);
      offer(muted ? "Unmute for everyone" : "Mute for everyone", { type: "mute", player, muted: !muted });
      offer("Hand the table over", { type: "hand_over", player }, `${who} becomes the host, and you lose the host's controls.`);
      offer("Remove from the table", { type: "remove", player }, `${who} cannot come back. A hand in play is finished and paid first.`);
    }
  }

  setText(find("#person-title"), who);
  find("#person-actions").replaceChildren(
    ...actions.map(([text, onclick]) => Object.assign(html("button", { class: text.startsWith("Remove") ? "button danger" : "button" }, text), { onclick })),
  );
  openDialog("person");
}
