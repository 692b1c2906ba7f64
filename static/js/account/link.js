// The Copy button beside a sign-in link.
import { copyField } from "../clipboard.js";
import { find, setText } from "../dom.js";

const button = find("#copy-link");
button.addEventListener("click", async () => {
  const copied = await copyField(find("#sign-in-link"));
  setText(find("span", button), copied ? "Copied" : "Selected");
});
