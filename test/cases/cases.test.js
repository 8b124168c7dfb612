import path from "node:path";
import { describe, expect, test } from "vitest";
import { faultOf, matches, OWN_FILES, readCases } from "./run.js";

for (const file of OWN_FILES) {
  const cases = await readCases(file);
  describe(path.basename(file), () => {
    test.each(cases)("%# $rule", async (entry) => expect(await faultOf(entry, file)).toBeUndefined());
  });
}

const torches = path.join(import.meta.dirname, "data/two-torches.json");
test.each((await readCases(torches)).filter(({ rule }) => rule === "twoTorches.reaction"))(
  "a reaction roll of $given.total",
  async (entry) => expect(await faultOf(entry, torches)).toBeUndefined(),
);

test("a wrong answer, a missing one and an unknown rule all fail", async () => {
  const entry = { rule: "twoTorches.reaction", given: { total: 2 } };
  expect(await faultOf({ ...entry, expect: "helpful" }, torches)).toMatch(/got +"hostile"/);
  expect(await faultOf(entry, torches)).toMatch(/no "expect"/);
  expect(await faultOf({ rule: "toString" }, torches)).toMatch(/unknown rule/);
});

test("answers match whole, and numbers within 1e-9", () => {
  expect(matches({ a: [1 / 3] }, { a: [0.333333333333] })).toBe(true);
  expect(matches({ a: [1, 2] }, { a: [1] })).toBe(false);
  expect(matches({ a: 1, b: 2 }, { a: 1 })).toBe(false);
  expect(matches(0.33333, 1 / 3)).toBe(false);
});
