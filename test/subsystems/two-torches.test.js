import { expect, test } from "vitest";
import { ann, gm, refusal, Table } from "../support/table.js";

const RULES = "reaction-table@world";
const rows = (...ranges) => ranges.map(([from, to]) => ({ from, to, text: "" }));

async function roll(table, dice, options) {
  table.script = dice;
  return table.start(ann, "reaction", options);
}

test("a modifier past either end lands on the end row", async () => {
  const table = new Table();
  const [low, high] = [await roll(table, [1, 1], { modifier: -5 }), await roll(table, [6, 6], { modifier: 5 })];
  expect([low, high].map((at) => table.panel(ann, at).view.attitude)).toEqual(["hostile", "helpful"]);
});

test("only the GM overrules a roll, and the card still says what the dice gave", async () => {
  const table = new Table();
  const at = await roll(table, [3, 4]);
  expect(await refusal(table.move(ann, at, "override", { attitude: "helpful" }))).toBe("core.refused.notNow");
  await table.move(gm, at, "override", { attitude: "hostile" });
  expect(table.panel(ann, at).view).toMatchObject({
    attitude: "hostile",
    rolled: { key: "two-torches.table.reaction.indifferent" },
  });
});

test("an edited table serves new rolls and leaves old cards alone", async () => {
  const table = new Table();
  const old = await roll(table, [3, 3]);
  await table.move(gm, RULES, "edit", { rows: rows([2, 6], [7, 7], [8, 8], [9, 10], [11, 12]) });
  const edited = await roll(table, [3, 3]);
  await table.move(gm, RULES, "reset");
  const reset = await roll(table, [3, 3]);
  expect([old, edited, reset].map((at) => table.panel(ann, at).view.attitude)).toEqual([
    "indifferent",
    "hostile",
    "indifferent",
  ]);
});

test.each([
  ["core.table.gap", rows([2, 3], [5, 5], [6, 8], [9, 10], [11, 12])],
  ["core.table.overlap", rows([2, 4], [4, 5], [6, 8], [9, 10], [11, 12])],
  ["core.table.backwards", rows([2, 3], [4, 3], [4, 8], [9, 10], [11, 12])],
  ["core.table.end", rows([2, 3], [4, 5], [6, 8], [9, 10], [11, 11])],
])("a table is refused for %s", async (key, edited) =>
  expect(await refusal(new Table().move(gm, RULES, "edit", { rows: edited }))).toBe(key),
);
