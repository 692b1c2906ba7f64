/** Reloading a page that was served by another release than its socket, once that costs nothing. */

const LOOK_EVERY = 500;
const HANDS_OFF = 3000;
/** While processes of two releases run side by side, a reload may bring the same page back. */
const BETWEEN_RELOADS = 60_000;

/** @type {Set<HTMLInputElement>} */
const typedIn = new Set();
let touchedAt = -HANDS_OFF;
/** @type {ReturnType<typeof setInterval> | undefined} */
let looking;

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touchedAt = performance.now()), true);
addEventListener("input", ({ target }) => target instanceof HTMLInputElement && target.selectionStart !== null && typedIn.add(target), true);
addEventListener("submit", ({ target }) => typedIn.forEach((field) => field.form === target && typedIn.delete(field)), true);

/**
 * @param {string | undefined} build From a `welcome`: where that server's static files are.
 * @param {() => boolean} [isQuiet] Whether the game can spare this page for a moment.
 */
export function reloadIfOutdated(build, isQuiet = () => true) {
  clearInterval(looking);
  if (!build || new URL(import.meta.url).pathname.startsWith(build)) return;
  looking = setInterval(() => {
    if (isInUse() || !isQuiet() || Math.abs(Date.now() - (history.state?.reloadedAt ?? 0)) < BETWEEN_RELOADS) return;
    history.replaceState({ ...history.state, reloadedAt: Date.now() }, "");
    location.reload();
  }, LOOK_EVERY);
}

function isInUse() {
  const unsent = [...typedIn].some((field) => field.value && !field.closest("dialog"));
  return unsent || document.querySelector("dialog[open]") !== null || performance.now() - touchedAt < HANDS_OFF;
}
