/** The log in words. What concerns this player is spoken too, and news appears on the felt. */

import { find, html } from "../dom.js";
import { Narrator, seatCalledYou } from "./narration.js";
import { note, speak } from "./notices.js";

/** @import {Line} from "./narration.js" */
/** @import {Page, Part} from "./page.js" */
/** @import {Table, TableEvent} from "../protocol.js" */

const LINES_KEPT = 500;

/** @param {Page} page */
export function mountLog(page) {
  const list = find("#log-lines");
  let narrator = new Narrator();
  /** @type {number | undefined} */
  let mine;

  /**
   * @param {TableEvent[]} events
   * @param {Table} table
   */
  function write(events, table) {
    mine = seatCalledYou(page.connection.table ?? table, page.connection.player, mine);
    const lines = events.flatMap((event) => narrator.tell(event, table, mine) ?? []);
    list.append(...lines.map(item));
    for (let extra = list.children.length - LINES_KEPT; extra > 0; extra--) list.firstElementChild?.remove();
    return lines;
  }

  /** @param {Line} line */
  function item({ text, kind, link }) {
    const anchor = link && html("a", { href: `/tables/${page.slug}/${link.path}`, target: "_blank" }, link.text);
    return html("li", { "data-kind": kind }, text, " ", anchor ?? "");
  }

  return {
    /**
     * @param {TableEvent[]} events
     * @param {Table} table
     */
    restart(events, table) {
      narrator = new Narrator();
      list.replaceChildren();
      // A log that starts in mid-round would mistake a drawn card for a dealt one.
      const deal = events.findIndex((event) => event.type === "deal");
      write(events.filter((event, index) => event.type !== "card" || (deal >= 0 && index > deal)), table);
    },

    /** @type {Part} */
    draw({ table }, events, live) {
      if (!events.length) return;
      const lines = write(events, page.connection.table ?? table);
      const news = lines.filter((line) => line.kind === "news").map((line) => line.text);
      if (news.length) note(news.slice(-2).join(" "));
      const spoken = lines.filter((line) => line.kind !== "other" && line.kind !== "heading");
      if (live && spoken.length) speak(spoken.map((line) => line.text).join(" "));
    },
  };
}
