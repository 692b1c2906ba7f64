/** The bet field reads amounts as the admin panel does: both are held to one list of cases. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { parseAmount } from "../../static/js/amounts.js";

const cases = JSON.parse(readFileSync(new URL("../ledger/amounts.json", import.meta.url), "utf8"));

for (const { text, whole, amount, error } of cases) {
  test(`${JSON.stringify(text)}${whole ? " in whole chips" : ""} is ${error ?? amount}`, () => {
    const read = () => parseAmount(text, { whole });
    if (error) assert.throws(read, { code: error });
    else assert.equal(read(), amount);
  });
}
