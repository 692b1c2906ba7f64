/** Choices that this browser remembers. Where storage is refused, they last for the visit. */

const KEY = "blackjack.preferences";

/** @type {{sound: boolean, hints: boolean, keys: boolean, panel: boolean, muted: number[]}} */
export const preferences = { sound: true, hints: false, keys: true, panel: true, muted: [], ...stored() };

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Private browsing, or a full disk.
  }
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}
