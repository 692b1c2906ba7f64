/** The browser's checks of a shoe, and the command that it prints, held to one list of cases. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { commandOptions } from "../../static/js/odds/notes.js";
import { commitmentOf } from "../../static/js/odds/shuffle.js";
import { conclusion, verify } from "../../static/js/odds/verify.js";

const python = process.env.PYTHON ?? ".venv/bin/python";
const ask = (task, input) => JSON.parse(execFileSync(python, ["-m", "tests.odds.records", task], { input: JSON.stringify(input), timeout: 60_000 }));
const cases = ask("cases");
const expected = cases.map(([, , right]) => right);

test("a commitment is SHA-256, at every length across two padding boundaries", () => {
  for (let length = 0; length < 130; length++) {
    const text = "x".repeat(length);
    assert.equal(commitmentOf(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("the page comes to the right conclusion", () => {
  assert.deepEqual(cases.map(([record, notes]) => conclusion(record, notes, verify(record, notes))), expected);
});

test("so does the command that the page prints", () => {
  assert.deepEqual(ask("run", cases.map(([record, notes]) => [record, commandOptions(notes)])), expected);
});

test("nothing that a server sends can break out of the command", () => {
  assert.equal(commandOptions({ table: "a", shoe: 1, values: ['"; $(x) `y`\n'] }), '--table="a" --shoe="1" --values=" x y"');
});
