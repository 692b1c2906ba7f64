/** A button with `data-copy` copies the field of that id, and says so. */

import { copyField } from "../clipboard.js";
import { find } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";

const SHOWN_FOR = 2000;

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!button) return;
  const copied = await copyField(find(`#${button.getAttribute("data-copy")}`));
  const label = find("span", button);
  label.textContent = copied ? pgettext("copy button", "Copied") : pgettext("copy button", "Selected");
  setTimeout(() => {
    label.textContent = gettext("Copy");
  }, SHOWN_FOR);
});
