import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits";
import { SUITS } from "../../src/parts/dice/tarot";
import { listed } from "../../src/parts/tables/lists";
import { chronicleOf } from "../../src/subsystems/carousing/chronicle";
import { readRow } from "../../src/subsystems/carousing/suggestions";
import { ann, gm, refusal, Table } from "../support/table.js";

const LISTS = ["boon", "trouble"].flatMap((kind) => SUITS.map((suit) => `${kind}-${suit}`));
const ABOUT_SOMEONE = ["boon-cups", "trouble-cups", "trouble-pentacles", "trouble-swords"];
const ours = (list) => listed(new Table(), `carousing.suggestions.${list}`);

/** A morning on which Asa has `count` boons of cups. */
async function morningOf(count, source, table = new Table()) {
  table.tables.set("RollTable.mine", "[Tam] likes you");
  if (source) await table.move(gm, "fortune-lists@world", "edit", { subject: "boon-cups", ...source });
  const asa = table.addActor("Asa", { owner: ann });
  const at = await table.start(gm, "night", { revellers: [asa] });
  await table.move(gm, at, "lastOrders");
  for (let made = 0; made < count; made++) await table.move(gm, at, "grant", { seat: "seat0" });
  const boons = (user = gm) => table.panel(user, at).view.morning.revellers[0].fortunes;
  const click = ({ move, subject, payload }, user = gm) => table.move(user, at, move, { subject, ...payload });
  return { table, at, asa, boons, click, offered: () => boons().map(({ suggestion }) => suggestion?.text) };
}

test.each(LISTS)("%s has at least twelve suggestions, which fit, and name whom they must", (list) => {
  const rows = ours(list);
  expect(new Set(rows).size).toBeGreaterThanOrEqual(12);
  for (const row of rows) {
    const { text, name } = readRow(row);
    expect([row.length <= LIMITS.name, /[[\]]/.test(text), Boolean(name)], row).toEqual([
      true,
      false,
      ABOUT_SOMEONE.includes(list),
    ]);
  }
});

test("nobody is named by two suggestions", () => {
  const names = LISTS.flatMap(ours).flatMap((row) => readRow(row).name ?? []);
  expect([...new Set(names)]).toEqual(names);
});

test.each(["[[1d6]] coins", "@UUID[Actor.a]{Tam} waves", "A goose"])("“%s” names nobody, and stays as typed", (row) =>
  expect(readRow(row)).toEqual({ text: row, name: undefined }),
);

test("a suggestion is neither stored nor shown to a player until it is told, and its name is one click", async () => {
  const { table, at, asa, boons, click } = await morningOf(1);
  const { text, tell } = boons()[0].suggestion;
  const { name } = readRow(tell.payload.suggestion);
  expect(JSON.stringify([table.snapshot(), table.panel(ann, at)])).not.toContain(name);
  expect(await refusal(click(tell, ann))).toBe("core.refused.notNow");
  await click(tell);
  expect(boons(ann)[0].tale.meaning).toBe(text);
  await click(boons(ann)[0].bond.named.send, ann);
  expect(Object.values(table.flags(asa).relationships)).toMatchObject([{ kind: "friend", name, note: text }]);
});

test("none comes twice until the list has run out, and then only those passed over return", async () => {
  const { boons, click, offered } = await morningOf(3);
  const seen = offered();
  await click(boons()[0].suggestion.tell);
  const next = async () => (await click(boons()[2].suggestion.another), offered()[2]);
  while (seen.length < ours("boon-cups").length) seen.push(await next());
  expect(seen.toSorted()).toEqual(
    ours("boon-cups")
      .map((row) => readRow(row).text)
      .sort(),
  );
  expect(await next()).toBe(seen[2]);
});

test("two nights go through a list in different orders", async () => {
  const first = await morningOf(4);
  const earlier = first.offered();
  expect((await morningOf(4, undefined, first.table)).offered()).not.toEqual(earlier);
});

test("the GM's short list gives each row once, and then says that it has run out", async () => {
  const { table, at, boons, click, offered } = await morningOf(3, { rows: "A goose\n[Tam] likes you" });
  expect(offered().toSorted()).toEqual(["A goose", "Tam likes you", undefined]);
  await table.move(gm, at, "tellSuggestions");
  expect(await refusal(click(boons()[2].suggestion.another))).toBe("carousing.refused.noSuggestion");
});

test("a RollTable is rolled by the click that tells it, and our list follows when it only repeats itself", async () => {
  const { table, boons, click, offered } = await morningOf(2, { table: "RollTable.mine" });
  table.random = () => 0;
  expect(offered()).toEqual([undefined, undefined]);
  for (const { suggestion } of boons()) await click(suggestion.roll);
  expect(boons(ann).map(({ tale }) => tale.meaning)).toEqual(["Tam likes you", readRow(ours("boon-cups")[0]).text]);
  expect(boons()[0].bond.named.send.payload).toEqual({ name: "Tam" });
});

test("a told suggestion can be replaced or undone, but the GM's own words stay", async () => {
  const { table, at, boons, click, offered } = await morningOf(2);
  const [first, second] = offered();
  await click(boons()[0].suggestion.tell);
  await table.undo(at);
  expect(offered()).toEqual([first, second]);
  await click(boons()[0].suggestion.tell);
  await click(boons()[0].suggestion.another);
  const { text, tell } = boons()[0].suggestion;
  await click(tell);
  expect([boons()[0].tale.meaning, text === first]).toEqual([text, false]);

  await table.move(gm, at, "tell", { subject: tell.subject, meaning: "A goat" });
  expect(await refusal(click(tell))).toBe("core.refused.notNow");
  await table.move(gm, at, "tellSuggestions");
  expect(boons().map(({ tale }) => tale.meaning)).toEqual(["A goat", second]);
  expect(boons()[0].bond.named).toBeUndefined();
});

test("a change of suit brings a suggestion of that suit", async () => {
  const { table, at, boons, offered } = await morningOf(1);
  await table.move(gm, at, "setSuit", { subject: boons()[0].id, suit: "wands" });
  expect(ours("boon-wands")).toContain(offered()[0]);
});

/** The first card has no Minor Arcana before it, and gives Asa a boon and a trouble. */
async function suitlessMorning(table = new Table()) {
  const at = await table.start(gm, "night", { override: 30, revellers: [table.addActor("Asa", { owner: ann })] });
  table.script = ["major-11"];
  await table.move(ann, at, "draw", { subject: "seat0" });
  return { table, at, morning: (user = gm) => table.panel(user, at).view.morning };
}

test("a fortune with no suit has a suggestion, and takes its suit when all are told", async () => {
  const { table, at, morning } = await suitlessMorning();
  const before = morning().revellers[0].fortunes;
  expect([before.map(({ suit }) => suit), morning().tellAll.count]).toEqual([[null, null], 2]);
  expect(morning(ann).revellers[0].fortunes[0].suggestion).toBeUndefined();
  await table.move(gm, at, "tellSuggestions");
  for (const [index, { kind, suit, byGm, name, tale }] of morning().revellers[0].fortunes.entries()) {
    const { heading, text } = before[index].suggestion;
    expect([name, tale.meaning, byGm]).toEqual([heading, text, false]);
    expect(ours(`${kind}-${suit}`).map((row) => readRow(row).text)).toContain(text);
  }
  expect(morning()).toMatchObject({ untold: 0, unrecorded: 0, tellAll: false });
  await table.undo(at);
  expect(morning().revellers[0].fortunes.map(({ suit }) => suit)).toEqual([null, null]);
});

test("the GM can pick the suggested suit, which keeps the suggestion, or another", async () => {
  const { table, at, morning } = await suitlessMorning();
  const [boon, trouble] = morning().revellers[0].fortunes;
  const other = SUITS.find((suit) => suit !== trouble.suggestedSuit);
  await table.move(gm, at, "setSuit", { subject: boon.id, suit: boon.suggestedSuit });
  await table.move(gm, at, "setSuit", { subject: trouble.id, suit: other });
  const [kept, changed] = morning().revellers[0].fortunes.map(({ suggestion }) => suggestion);
  expect(kept.text).toBe(boon.suggestion.text);
  expect(ours(`trouble-${other}`)).toContain(changed.tell.payload.suggestion);
});

test("a suit is suggested whose list can be read, and else one whose RollTable can be rolled", async () => {
  const table = new Table();
  table.tables.set("RollTable.mine", "A goose");
  for (const subject of LISTS.filter((list) => list !== "boon-wands"))
    await table.move(gm, "fortune-lists@world", "edit", { subject, table: "RollTable.mine" });
  const { at, morning } = await suitlessMorning(table);
  const [boon, trouble] = morning().revellers[0].fortunes;
  expect([boon.suggestedSuit, trouble.suggestion.roll.move]).toEqual(["wands", "tellSuggestion"]);
  await table.move(gm, at, "tellSuggestion", { subject: trouble.id });
  expect(table.state(at).fortunes[trouble.id].suit).toBe(trouble.suggestedSuit);
});

test("the chronicle names no suit for a fortune that never had one", async () => {
  const { table, at } = await suitlessMorning();
  await table.move(gm, at, "tell", { subject: "seat0-boon0", meaning: "A goat" });
  const written = JSON.stringify(chronicleOf(table.state(at)));
  expect([written.includes("A goat"), written.includes(".open")]).toEqual([true, false]);
});
