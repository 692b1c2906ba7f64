/** Taking a seated player along when the host plays a game night again. */

/** @import {Part} from "./page.js" */

/** @returns {Part} */
export function mountRematch() {
  // A page opened after the rematch only offers it, so that Back does not lead forward again.
  let awaited = false;

  return ({ table, me }) => {
    const rematch = table.night?.rematch;
    if (rematch && awaited && me) location.assign(`/tables/${rematch}/`);
    awaited = !rematch;
  };
}
