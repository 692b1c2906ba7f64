/** The second press of a pair may land on the page that the first one opened. */

/** A page that is left later than this after a press is not taken to be left because of it. */
const SLOWEST_PAGE = 5000;

/**
 * @template {{at: number}} Press
 * @param {string} name
 * @param {() => Press | undefined} last This page's latest press, timed by `performance.now()`.
 * @param {(press: Press) => void} arrive Gets the press that led to this page, if one did.
 */
export function carryAcrossPages(name, last, arrive) {
  const key = `blackjack.${name}`;

  function leave() {
    const press = last();
    if (press && performance.now() - press.at < SLOWEST_PAGE) sessionStorage.setItem(key, JSON.stringify(press));
  }

  function enter() {
    const press = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    if (press) arrive({ ...JSON.parse(press), at: performance.now() });
  }

  addEventListener("pagehide", () => ifStorageAllows(leave));
  addEventListener("pageshow", ({ persisted }) => persisted && ifStorageAllows(enter));
  ifStorageAllows(enter);
}

/** @param {() => void} work */
function ifStorageAllows(work) {
  try {
    work();
  } catch (error) {
    // Refused, or full. Some web views have no storage at all.
    if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
  }
}
