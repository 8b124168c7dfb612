import { expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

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

test("morale is one d20 for each monster that can fear, and the GM says what the broken do", async () => {
  const table = new Table();
  for (const level of [2, 3]) table.addActor(`L${level}`, { owner: ann, facts: { level } });
  const monsters = [
    { will: 3 },
    { will: 3, frightened: 1 },
    { isFearless: true },
    { will: 0, frightened: 2 },
    { will: 21 },
  ].map((facts, index) => table.addActor(`M${index}`, { isCharacter: false, facts }));
  table.script = [10, 14, 20, 1];
  const at = await table.start(gm, "morale", { monsters });
  await table.move(gm, at, "rule", { conduct: "flees" });
  await table.move(gm, at, "rule", { subject: "m4", conduct: "yields" });
  expect(table.panel(ann, at).view.monsters.map(({ dc, conduct }) => [dc, conduct])).toEqual([
    [13, "fights"],
    [18, "flees"],
    [13, "fearless"],
    [23, "fights"],
    [13, "yields"],
  ]);
});

test("gold is shared out, and a level is the highest whose figure is reached", async () => {
  const table = new Table();
  const [asa] = ["Asa", "Bea"].map((name) => table.addActor(name, { owner: ann }));
  const levels = [];
  for (const gold of [2, 56, 2, 223_940, -999_999]) {
    await table.move(gm, "gold-levels@world", "share", { gold });
    levels.push(table.panel(ann, `purse@${asa}`).view.level);
  }
  expect(levels).toEqual([1, 1, 2, 20, 1]);
  const figures = Array.from({ length: 20 }, (_, index) => Math.min(index, 7));
  await expect(table.move(gm, "gold-levels@world", "edit", { figures })).rejects.toMatchObject({
    reason: { data: { level: 9 } },
  });
});

test("a character comes from the GM's rows or RollTable, by background or by archetypes", async () => {
  const table = new Table();
  table.random = () => 0;
  table.tables.set("RollTable.a", "Mushroom");
  await table.move(gm, "character-tables@world", "edit", {
    subject: "archetypes",
    rows: "Witch\r\n\r\n Knight \r\nWitch",
  });
  await table.move(gm, "character-tables@world", "edit", { subject: "ancestries", table: "RollTable.a" });
  const view = async (options) => table.panel(ann, await table.start(ann, "recruit", options)).view;
  expect([await view({ level: 2 }), await view({ way: "archetypes" })]).toMatchObject([
    { calling: "Ratcatcher", ancestry: "Mushroom", class: "Fighter", steps: { length: 5 } },
    { archetypes: ["Witch", "Knight"], class: "" },
  ]);
  const at = await table.start(ann, "recruit", { way: "archetype" });
  const choose = (user, archetype) => refusal(table.move(user, at, "choose", { archetype }));
  expect([await choose(bob, "Knight"), await choose(ann, "witch"), await choose(ann, "Knight")]).toEqual([
    "core.refused.notNow",
    "two-torches.refused.sameArchetype",
    "accepted",
  ]);
});
