/** The podium does not wait for the play to be judged, so some awards may come after it. */

import { refresh } from "../pages/refresh.js";

export function fetchLateAwards() {
  if (document.querySelector("#awards[data-pending]")) refresh(`${location.pathname}?whole`, ["awards"]);
}
