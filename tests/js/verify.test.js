/** The browser's own shuffle, against records that the server's engine dealt. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { commitmentOf } from "../../static/js/odds/shuffle.js";
import { verify } from "../../static/js/odds/verify.js";

const python = process.env.PYTHON ?? ".venv/bin/python";
const records = JSON.parse(execFileSync(python, ["-m", "tests.odds.records"], { timeout: 60_000 }));
const fails = (record) => verify(record, null).some((check) => check.passed === false);

test("a commitment is SHA-256, at every length across two padding boundaries", () => {
  for (let length = 0; length < 130; length++) {
    const text = "x".repeat(length);
    assert.equal(commitmentOf(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("what the engine dealt verifies", () => {
  assert.deepEqual(new Set(records.true.map(fails)), new Set([false]));
});

test("any one change fails", () => {
  assert.deepEqual(new Set(records.spoiled.map(fails)), new Set([true]));
});
