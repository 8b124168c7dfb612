// Cards teach, the launcher finds, and the manual is whole.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { manual, MANUAL_PAGES } from "../scripts/manual.js";
import { readLanguage } from "../scripts/sources.js";
import { found } from "../src/foundry/windows/finding";
import { catalog } from "../src/registry";
import "./support/words";

const { TESSERAE: words } = readLanguage("en");
const idsFor = (search) => found(catalog.listings, search).map(({ id }) => id);

test("every card has its advice, and its rules in a few lines", () => {
  const cards = catalog.procedures.filter((each) => each.view && !each.private);
  const linesOf = ({ subsystem, id }) => words[subsystem].inBrief?.[id]?.split("\n").length ?? 0;
  expect(cards.filter((each) => !each.advice || linesOf(each) < 2 || linesOf(each) > 6).map(({ id }) => id)).toEqual(
    [],
  );
});

test.each([
  ["tavern", "carousing"],
  ["a night in the taverns", "carousing"],
  ["I need a tavern", "carousing"],
  ["encounter", "exploration"],
  ["injury", "duel"],
  ["rumor", "worldbuilding"],
  ["persuade", "two-torches"],
  ["carouse", "carousing"],
  ["crypt", "undead"],
  ["exorcism", "undead"],
  ["Marriage", "true-love"],
  ["training", "downtime"],
  ["chess", "mass-combat"],
])("the launcher finds %s first in %s", (search, id) => expect(idsFor(search)[0]).toBe(id));

test("it finds every fight by “combat”, something for “encounter” and “injury”, and nothing for nonsense", () => {
  const fights = catalog.listings.filter(({ group }) => group === "fight").map(({ id }) => id);
  expect([fights.length, idsFor("combat")]).toEqual([8, expect.arrayContaining(fights)]);
  expect(["encounter", "injury", "xyzzy"].map((search) => idsFor(search).length > 0)).toEqual([true, true, false]);
});

test.each(catalog.listings)(
  "$id has a group, search words, and a page with its rules and an example",
  ({ id, group }) => {
    const headings = readFileSync(`docs/${id}.md`, "utf8").match(/^## .*/gm);
    expect([group, words[id].search.split(",").length > 7]).toEqual([expect.any(String), true]);
    expect(headings).toEqual(expect.arrayContaining(["## How to play", "## The rules", "## An example"]));
  },
);

test("the manual's entries are distinct, lead only to each other, and start nothing by being read", () => {
  const { entries } = manual();
  const ids = entries.map(({ _id }) => _id);
  const text = entries.map(({ pages }) => pages[0].text.content).join();
  expect(new Set(ids).size).toBe(MANUAL_PAGES.length);
  expect([...text.matchAll(/@UUID\[[\w.]+\.(\w+)\]/g)].filter(([, id]) => !ids.includes(id))).toEqual([]);
  expect(text.match(/\[\[|@Tesserae\[|href="(?!https)/g)).toBe(null);
});
