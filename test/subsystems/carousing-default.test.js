// What a night is like with nothing configured.
import * as v from "valibot";
import { expect, test } from "vitest";
import { contextOf, deal, undrawn } from "../../src/subsystems/carousing/rules";
import { nightSchema } from "../../src/subsystems/carousing/state";
import { quick } from "../support/random.js";
import { gm, Table } from "../support/table.js";

const NIGHTS = 10_000;

async function fourOrdinary(options) {
  const table = new Table();
  const revellers = ["Asa", "Bea", "Cai", "Dov"].map((name) => table.addActor(name));
  return table.state(await table.start(gm, "night", { revellers, ...options }));
}

test.each([
  { options: {}, endsPast: 20, empty: 12, tooHard: 73 },
  { options: { step: 3 }, endsPast: 14, empty: 54, tooHard: 11 },
  { options: { step: 1 }, endsPast: 8, empty: 68, tooHard: 0 },
])("with $options, $empty% of nights bring nothing and $tooHard% are too much", async (expected) => {
  const start = await fourOrdinary(expected.options);
  const random = quick(20_260_101);
  const counts = { empty: 0, tooHard: 0 };
  for (let nights = 0; nights < NIGHTS; nights++) {
    const night = { ...start, revellers: start.revellers.map((each) => ({ ...each })), pile: [], fortunes: {} };
    while (night.turn !== null) {
      const deck = undrawn(night.pile);
      deal(night, deck[random(deck.length)]);
    }
    counts.empty += Object.keys(night.fortunes).length === 0;
    counts.tooHard += night.revellers.some(({ status }) => status === "tooHard");
  }
  expect(contextOf(start).total).toBe(expected.endsPast);
  for (const key in counts) expect(Math.abs((100 * counts[key]) / NIGHTS - expected[key]), key).toBeLessThan(1.5);
});

test.each([
  [1, 8],
  [3, 14],
  [undefined, 8],
])("a night that 0.1.0 stored with step %s still ends past %i", async (step, endsPast) => {
  const { venue, ...rest } = await fourOrdinary();
  const stored = { ...rest, venue: { ...venue, step }, lastSuggested: undefined, toldRows: undefined };
  expect(contextOf(v.parse(nightSchema, JSON.parse(JSON.stringify(stored)))).total).toBe(endsPast);
});
