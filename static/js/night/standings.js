/** The big screen's standings. Rows slide to their new places; a long list pages through its tail. */

import { formatNet } from "../amounts.js";
import { find, html, icon, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { byRank, placeOf } from "./ranking.js";

/** @import {Seat, Table} from "../protocol.js" */

const ROWS = 12;
const LEADERS = 7;
const PAGE_TIME = 6000;

export class Standings {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Map<number, number | null>} Each seat's rank before the last round. */
  #before = new Map();
  #round = 0;
  #page = 0;
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    setInterval(() => {
      this.#page += 1;
      this.#place();
    }, PAGE_TIME);
  }

  /** Start another night, in which nobody has a rank to climb from. */
  forget() {
    this.#seats = [];
    this.#before.clear();
  }

  /** @param {Table} table */
  show(table) {
    if (table.round !== this.#round) {
      // Nobody can climb or fall from where everyone is level.
      this.#before = new Map(isLevel(this.#seats) ? [] : this.#seats.map((seat) => [seat.id, seat.rank]));
      this.#round = table.round;
    }
    this.#seats = byRank(table);
    for (const [id, row] of this.#rows) {
      if (table.seats[id]) continue;
      row.remove();
      this.#rows.delete(id);
    }
    for (const seat of this.#seats) this.#fill(seat, placeOf(table, seat));
    this.#place();
  }

  /**
   * @param {Seat} seat
   * @param {number | null} place
   */
  #fill(seat, place) {
    const row = this.#rows.get(seat.id) ?? this.#list.appendChild(emptyRow());
    this.#rows.set(seat.id, row);
    const climb = place ? (this.#before.get(seat.id) ?? place) - place : 0;
    row.dataset.rank = String(place ?? "");
    row.dataset.climb = String(Math.sign(climb));
    row.classList.toggle("rebought", seat.rebuys > 0);
    setText(find(".rank", row), String(place ?? "–"));
    setText(find(".name", row), seat.name);
    setText(find(".climb", row), climb ? String(Math.abs(climb)) : "");
    const net = find(".net", row);
    setText(net, formatNet(seat.net));
    net.classList.toggle("gain", seat.net > 0);
    net.classList.toggle("loss", seat.net < 0);
  }

  #place() {
    const count = this.#seats.length;
    const size = ROWS - LEADERS;
    const page = this.#page % Math.max(1, Math.ceil((count - LEADERS) / size));
    const first = Math.max(LEADERS, Math.min(LEADERS + page * size, count - size));
    this.#list.style.setProperty("--rows", String(Math.max(LEADERS + 1, Math.min(ROWS, count))));
    this.#seats.forEach((seat, index) => {
      const row = /** @type {HTMLElement} */ (this.#rows.get(seat.id));
      // A row that waits for its page already stands in the slot where it will appear.
      const slot = index < LEADERS ? index : LEADERS + ((index - first + count * size) % size);
      const shown = index < LEADERS || (index >= first && index < first + size);
      row.classList.toggle("waiting", !shown);
      row.classList.toggle("tail", count > ROWS && index >= LEADERS);
      row.style.setProperty("--slot", String(slot));
    });
  }
}

/** @param {Seat[]} seats */
function isLevel(seats) {
  return seats.every((seat) => (seat.rank ?? 1) === 1);
}

function emptyRow() {
  return html(
    "li",
    {},
    html("span", { class: "rank" }),
    html("bdi", { class: "name" }),
    html("span", { class: "rebuy", role: "img", "aria-label": gettext("took a rebuy") }, icon("repeat")),
    html("span", { class: "climb", "aria-hidden": "true" }),
    html("strong", { class: "net" }),
  );
}
