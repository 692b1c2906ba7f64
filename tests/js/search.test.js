/** The console finds what the admin panel finds: both are held to one list of cases. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { matches } from "../../static/js/search.js";

const cases = JSON.parse(readFileSync(new URL("../typed/searches.json", import.meta.url), "utf8"));

for (const [text, search, found] of cases) {
  test(`${search} ${found ? "finds" : "does not find"} ${text}`, () => assert.equal(matches(text, search), found));
}
