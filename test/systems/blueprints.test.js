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
  ["ose", "character", scores, { details: { level: 1, biography: STORY } }],
  ["ose-dev", "character", scores, { details: { level: 1, biography: STORY } }],
  ["shadowdark", "Player", scores, { level: { value: 1 }, attributes: { hp: { max: 1 } }, notes: STORY }],
])("a new %s actor reads back with its scores", (system, type, read, data) => {
  const blueprint = blueprintFor(system, TYPES, scores, STORY);
  expect(blueprint).toMatchObject({ type, system: data });
  expect(readFacts(system, { ...blueprint, items: [] }).abilities).toEqual(read);
});

test.each(["dnd5e", "pf2e", "ose", "shadowdark"])("without scores, %s is left to its own defaults", (system) => {
  const keys = Object.keys(blueprintFor(system, TYPES, null, STORY).system);
  expect(keys.filter((key) => ["abilities", "scores"].includes(key))).toEqual([]);
});

test.each([
  ["other", ["base", "npc", "Hero"], "Hero"],
  ["other", ["base", "investigator", "creature"], "investigator"],
  ["other", ["base"], "base"],
  ["shadowdark", ["base", "NPC", "pc"], "pc"],
])("in %s with the types %j, a blank %s is made", (system, types, type) => {
  expect(blueprintFor(system, types, scores, STORY)).toEqual({ type, system: {} });
});
