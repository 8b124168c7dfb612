import { expect, test } from "vitest";
import { blueprintFor, readFacts } from "../../src/systems";

const scores = { str: 3, dex: 9, con: 10, int: 11, wis: 16, cha: 18 };
const STORY = "<p>Born.</p>";
const TYPES = ["base", "npc", "character", "Player"];

test.each([
  ["dnd5e", "character", scores, { details: { biography: { value: STORY } } }],
  [
    "pf2e",
    "character",
    { ...scores, str: 2, dex: 8, int: 10 },
    { abilities: { str: { mod: -4 } }, details: { level: { value: 1 }, biography: { backstory: STORY } } },
  ],
  ["ose", "character", scores, { hp: { value: 4, max: 4 }, details: { level: 1, biography: STORY } }],
  ["ose-dev", "character", scores, { details: { level: 1, biography: STORY } }],
  ["shadowdark", "Player", scores, { level: { value: 1 }, attributes: { hp: { max: 1 } }, notes: STORY }],
  ["cairn", "character", { str: 3, dex: 9, wis: 16 }, { abilities: { WIL: { value: 16 } }, biography: STORY }],
  ["morkborg", "character", undefined, { description: STORY }],
  ["dcc", "Player", { ...scores, wis: undefined }, { details: { level: { value: 1 }, notes: { value: STORY } } }],
  ["dragonbane", "character", scores, { age: "adult", hitPoints: { value: 10 }, notes: STORY }],
  ["wwn", "character", scores, { scores: { cha: { value: 18 } }, biography: STORY }],
  ["mausritter", "character", { str: 3, dex: 9, wis: 16 }, { stats: { will: { value: 16 } }, notes: STORY }],
])("a new %s actor reads back with its scores", (system, type, read, data) => {
  const blueprint = blueprintFor(system, TYPES, scores, STORY);
  expect(blueprint).toMatchObject({ type, system: data });
  expect(readFacts(system, { ...blueprint, items: [] }).abilities).toEqual(read);
});

test.each(["dnd5e", "pf2e", "ose", "shadowdark", "dcc"])("a new %s actor is of the first level", (system) => {
  expect(readFacts(system, { ...blueprintFor(system, TYPES, scores, STORY), items: [] }).level).toBe(1);
});

test("a new OSE actor's hit points follow its Constitution", () => {
  const hp = (con) => blueprintFor("ose", TYPES, { ...scores, con }, STORY).system.hp.max;
  expect([3, 13, 18].map(hp)).toEqual([1, 5, 7]);
});

test.each(["dnd5e", "pf2e", "ose", "shadowdark", "cairn", "dcc", "wwn"])(
  "without scores, %s is left to its own defaults",
  (system) => {
    const keys = Object.keys(blueprintFor(system, TYPES, null, STORY).system);
    expect(keys.filter((key) => ["abilities", "scores"].includes(key))).toEqual([]);
  },
);

test.each([
  ["other", ["base", "npc", "Hero"], "Hero"],
  ["other", ["base", "investigator", "creature"], "investigator"],
  ["other", ["base"], "base"],
  ["shadowdark", ["base", "NPC", "pc"], "pc"],
])("in %s with the types %j, a blank %s is made", (system, types, type) => {
  expect(blueprintFor(system, types, scores, STORY)).toEqual({ type, system: {} });
});
