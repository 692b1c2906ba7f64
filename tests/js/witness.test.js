/** What a browser notes of a shoe as the table's updates arrive. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { notesOf } from "../../static/js/odds/notes.js";
import { contribution, noteBetAccepted, recall, witness } from "../../static/js/odds/witness.js";

const stored = new Map();
const storage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) };
Object.defineProperty(globalThis, "localStorage", { value: storage });

const at = (round, phase, number, open) => ({ round, phase, shoe: { number, commitment: `c${number}`, open, decks: 6 }, contributions: open ? [] : ["v"] });
const cards = (...dealt) => dealt.map((card) => ({ type: "card", card }));
const notes = (slug) => notesOf(slug, 1, recall(slug, 1), ["v"]);

test("a whole shoe is noted, with a void before its first card and one at its end", () => {
  const opening = at(1, "betting", 1, true);
  witness("whole", opening);
  const value = contribution("whole", opening.shoe);
  assert.equal(notes("whole").contribution, undefined);
  noteBetAccepted("whole", { ...opening, seats: { 3: { id: 3, player: 7 } } }, 7);
  witness("whole", at(2, "betting", 1, true), [{ type: "round_over", voided: true }]);
  witness("whole", at(2, "playing", 1, false), [{ type: "deal", seats: [{ seat: 4, contribution: "v" }] }, ...cards("AS", "2H", "3D", null)]);
  witness("whole", at(3, "betting", 2, true), [{ type: "round_over", voided: true }, { type: "shoe_retired", number: 1 }]);
  assert.deepEqual(notes("whole"), {
    table: "whole",
    shoe: 1,
    commitment: "c1",
    contribution: value,
    bet: [1, 3],
    values: ["v"],
    decks: 6,
    seats: [4],
    late: false,
    rounds: { 1: [], 2: ["AS", "2H", "3D", null] },
    last: [2, true],
  });
});

test("a browser that slept through the first deal is late, and notes no part of that round", () => {
  witness("slept", at(1, "betting", 1, true));
  witness("slept", at(1, "playing", 1, false));
  witness("slept", at(2, "betting", 1, false), [...cards("9C"), { type: "round_over", voided: false }]);
  const { late, rounds, last } = notes("slept");
  assert.deepEqual([late, rounds, last], [true, {}, undefined]);
});
