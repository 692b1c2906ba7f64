// A second tap would cancel the first one's answer, and with it the cookie that signs you in.
let sent = false;

addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
  // The first answer may never come.
  setTimeout(() => (sent = false), 5000);
});
