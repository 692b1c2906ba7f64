/**
 * A double tap posts a form once. The second post would cancel the first one's answer, and with it
 * the cookie that signs a newcomer in.
 */

// The first answer may never come.
const PATIENCE = 5000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  const posts = event.target instanceof HTMLFormElement && event.target.method === "post";
  // A form that its page's script has dealt with leads nowhere, and may be sent again at once.
  if (!posts || event.defaultPrevented) return;
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else sentAt = event.timeStamp;
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) sentAt = -Infinity;
});
