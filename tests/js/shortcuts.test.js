import assert from "node:assert/strict";
import { test } from "node:test";

import { shortcutOf } from "../../static/js/table/shortcuts.js";

for (const [layout, key, code, shortcut] of [
  ["Caps Lock", "S", "KeyS", "s"],
  ["Russian", "ы", "KeyS", "s"],
  ["Russian", "р", "KeyH", "h"],
  ["Greek", "Σ", "KeyS", "s"],
  ["Hebrew", "ד", "KeyS", "s"],
  ["Arabic", "س", "KeyS", "s"],
  ["Hindi", "े", "KeyS", "s"],
  ["Korean", "ㄴ", "KeyS", "s"],
  ["Dvorak", "s", "Semicolon", "s"],
  ["Dvorak", "o", "KeyS", "o"],
  ["AZERTY", ",", "KeyM", ","],
  ["Turkish F", "ı", "KeyR", "ı"],
  ["A dead key", "Dead", "KeyS", "dead"],
  ["AZERTY", "5", "Digit5", "digit"],
  ["Arabic", "٥", "Digit5", "digit"],
  ["Persian", "۵", "Digit5", "digit"],
  ["Thai", "๕", "Digit8", "digit"],
  ["Arabic", "؟", "Slash", "?"],
  ["The keypad", "Enter", "NumpadEnter", "enter"],
  ["Autofill", undefined, undefined, ""],
]) {
  test(`${layout}: ${key} on ${code} is "${shortcut}"`, () => assert.equal(shortcutOf({ key, code }), shortcut));
}
