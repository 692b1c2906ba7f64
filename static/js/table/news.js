/** The events that concern the table rather than a seat, as lines of the log. It knows no page. */

import { isolate } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { describeChanges } from "./settings.js";

/** @import {EventOf, Night, Table, TableEvent} from "../protocol.js" */
/** @import {Line} from "./narration.js" */

/**
 * @param {TableEvent} event
 * @param {Table} table
 * @returns {Line | null}
 */
export function newsOf(event, table) {
  if (event.type === "round_over" && !event.voided) {
    const link = { text: pgettext("link to a round", "Replay"), path: `rounds/${event.round}/` };
    return { text: gettext("Round %(round)s is over.", { round: event.round }), kind: "other", link };
  }
  if (event.type === "shoe_retired") {
    const path = `shoes/${event.number}/`;
    if (table.status === "closed" || table.night?.stage === "over") return { text: gettext("The shoe is put away."), kind: "other", link: { text: gettext("Verify it"), path } };
    return { text: gettext("The dealer shuffles a new shoe."), kind: "news", link: { text: gettext("Verify the old one"), path } };
  }
  const text = announcement(event, table);
  return text ? { text, kind: "news" } : null;
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
function announcement(event, { night }) {
  switch (event.type) {
    case "round_over":
      return gettext("The round was voided, and every stake returned.");
    case "status":
      if (night && event.pending && event.status === "closed") return gettext("The night ends after this round.");
      // Resuming is also how a night with no chips left is ended.
      if (night?.stage === "over" && event.status === "open") return null;
      return statusNews(event.status, event.pending);
    case "settings": {
      const changes = describeChanges(event.changed);
      // Translators: changes is a list of the table's settings.
      return event.pending ? gettext("From the next round: %(changes)s.", { changes }) : gettext("Now in force: %(changes)s.", { changes });
    }
    case "host":
      return gettext("%(name)s is now the host.", { name: isolate(event.name) });
    case "removed":
      return gettext("The host removed %(name)s.", { name: isolate(event.name) });
    case "muted":
      return event.muted ? gettext("The host muted %(name)s.", { name: isolate(event.name) }) : gettext("The host unmuted %(name)s.", { name: isolate(event.name) });
    case "invitation_renewed":
      return gettext("The invitation was renewed. The old link and code no longer work.");
    case "night":
      return night && nightNews(event.change, night);
    default:
      return null;
  }
}

/**
 * @param {Table["status"]} status
 * @param {boolean} pending
 */
export function statusNews(status, pending) {
  if (status === "open") return gettext("Play goes on.");
  if (status === "paused") return pending ? gettext("The table will be paused after this round.") : gettext("The table is paused.");
  return pending ? gettext("The table will be closed after this round.") : gettext("The table is closed.");
}

/**
 * @param {EventOf<"night">["change"]} change
 * @param {Night} night
 */
function nightNews(change, { rounds, latecomers }) {
  switch (change) {
    case "started":
      return gettext("The game night begins.");
    case "rounds":
      return ngettext("The night now has %(count)s round.", "The night now has %(count)s rounds.", rounds);
    case "latecomers":
      return latecomers ? gettext("Latecomers may join.") : gettext("Latecomers may only watch.");
    case "over":
      return gettext("The game night is over.");
    case "rematch":
      return gettext("The next game night is open.");
    default:
      return null;
  }
}
