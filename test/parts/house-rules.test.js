import { beforeEach, describe, expect, test } from "vitest";
import { houseRulesView } from "../../src/parts/tables/house-rules";
import { catalog } from "../../src/registry";
import { actionReader } from "../../src/subsystems/downtime/reply-actions";
import { vocabularyOf } from "../../src/subsystems/downtime/vocabulary";
import { readingIn, secretVerdict } from "../../src/subsystems/dreams/state";
import { combatOn } from "../support/combat.js";
import { offersIn } from "../support/offers.js";
import { ann, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

let table, asa;
beforeEach(() => {
  table = new Table();
  table.random = () => 0;
  asa = table.addActor("Asa", { owner: ann });
  table.tables.set("RollTable.mine", "A goat");
});

const standIn = (subject, rollTable = "RollTable.mine", user = gm) =>
  table.move(user, "roll-tables@world", "choose", { subject, rollTable });
const interrupted = (script) =>
  combatOn(table, "brawl", { fighters: [asa, { name: "Thug" }] }, ["interruption", ...script]);

describe("a RollTable", () => {
  test("is the GM's to choose, from those that there are", async () => {
    const tries = [standIn("reaction-table", "RollTable.none"), standIn("night"), standIn("reaction-table", "", ann)];
    expect(await Promise.all(tries.map(refusal))).toEqual([
      "core.table.noRollTable",
      "core.refused.notNow",
      "core.refused.notNow",
    ]);
  });

  test("replaces reactions until it is put aside or gone", async () => {
    const drawn = async () => table.panel(ann, await table.start(gm, "reaction")).view.drawn;
    await standIn("reaction-table");
    expect([await drawn(), say(table.posts.at(-1).summary)]).toEqual(["A goat", "Reaction: A goat"]);
    const at = await table.start(gm, "reaction");
    await table.move(gm, at, "override", { attitude: "hostile" });
    expect(table.panel(ann, at).view).toMatchObject({ drawn: undefined, attitude: "hostile", rolled: "A goat" });
    table.tables.clear();
    expect(await drawn()).toBeUndefined();
    await standIn("reaction-table", "");
    expect(table.state("roll-tables@world").rollTables).toEqual({});
  });

  test("replaces a holding's reaction, which stays secret and has no follow-up", async () => {
    const at = `domain@${asa}`;
    await standIn("free-table");
    await table.move(gm, at, "addHolding", { name: "Vale", producers: 100 });
    const [subject] = Object.keys(table.state(at).holdings);
    table.script = [3];
    await table.move(gm, at, "react", { subject });
    expect([gm, ann].map((user) => JSON.stringify(table.panel(user, at)).includes("A goat"))).toEqual([true, false]);
    expect(await refusal(table.move(gm, at, "followUp", { subject, event: "fixed" }))).toBe("core.refused.stale");
    expect(await refusal(table.move(gm, at, "share", { subject }))).toBe("core.refused.notNow");
  });

  test("replaces melee's interruptions, with no effect", async () => {
    await standIn("interruption-table");
    const combat = await interrupted([]);
    expect(combat.view(ann).interruption.drawn).toBe("A goat");
    await combat.move(gm, "resume", {}, ["f1"]);
    expect([combat.state().round, combat.of("name")]).toEqual([2, ["Asa", "Thug"]]);
  });
});

test("an interruption can be renamed, and a table with a gap names the row", async () => {
  const rows = Array.from({ length: 12 }, (_, index) => ({
    from: index + 1,
    to: index + 1,
    text: index === 1 ? "A bear" : "",
  }));
  const gap = table.move(gm, "interruption-table@world", "edit", {
    rows: rows.with(1, { from: 3, to: 3, text: "A bear" }),
  });
  expect(say(await gap.catch(({ reason }) => reason))).toMatch(/gap before the row “A bear”/);
  await table.move(gm, "interruption-table@world", "edit", { rows });
  expect((await interrupted([2])).view().interruption).toMatchObject({ name: "A bear", event: "beast" });
});

test("the GM's own downtime action is planned once a week, by a click or in a reply", async () => {
  await table.move(gm, "own-actions@world", "add", { name: "Brew potions" });
  expect(await refusal(table.move(gm, "own-actions@world", "add", { name: "brew  potions" }))).toBe("core.own.twice");
  expect(await refusal(table.move(gm, "own-actions@world", "add", { name: "carouse" }))).toBe("core.own.twice");
  const at = await table.start(gm, "weeks", { members: [asa] });
  const [offer] = offersIn(table.panel(ann, at).view).filter(({ payload }) => payload?.note === "Brew potions");
  await table.move(ann, offer.at, offer.move, offer.payload);
  expect(table.flags(asa).plans.w1.actions).toMatchObject([{ kind: "other", note: "Brew potions" }]);
  expect(await refusal(table.move(ann, offer.at, offer.move, offer.payload))).not.toBe("accepted");
  const read = actionReader(vocabularyOf(say, ["Brew potions", "Work the docks"]));
  expect(
    read("rest, I will brew potions for Tam and work the docks").choices.map(({ kind, note }) => [kind, note]),
  ).toEqual([
    ["rest", ""],
    ["other", "brew potions for Tam"],
    ["other", "work the docks"],
  ]);
});

test("the GM's own factors are ticked like the others, and a disadvantage only by the GM", async () => {
  await table.move(gm, "own-factors@world", "add", { name: "Blessed" });
  await table.move(gm, "own-factors@world", "add", { name: "Cursed", isAdvantage: false });
  const at = await table.start(ann, "attempt", { uuid: asa });
  const row = (user, label) =>
    table
      .panel(user, at)
      .view.lists.flatMap(({ rows }) => rows)
      .find((each) => each.label === label);
  const tick = async (user, label, pool) => {
    const { move, subject, payload } = row(user, label).pools[pool].send;
    await table.move(user, at, move, { subject, ...payload });
    return table.panel(user, at).view.pools.map(({ level }) => level);
  };
  expect([
    await tick(ann, "Blessed", 0),
    await tick(ann, "Blessed", 1),
    await tick(ann, "Blessed", 1),
    await tick(gm, "Cursed", 0),
  ]).toEqual([
    [1, 0],
    [0, 1],
    [0, 0],
    [-1, 0],
  ]);
  expect(row(ann, "Cursed")).toBeUndefined();
});

/** Gives every number of a table to one row. */
function onlyRow(id, index, text = "") {
  const at = `${id}-table@world`;
  const { subsystem } = table.load(at).procedure;
  const { rows } = houseRulesView({ world: table, user: gm }, subsystem).rules.find((each) => each.at === at).view;
  return table.move(gm, at, "edit", {
    rows: rows.map((_, each) => (each === index ? { to: rows.at(-1).to, text } : { to: null, text: "" })),
  });
}

test.each(catalog.procedures.filter(({ editor }) => editor))(
  "$id is on its page of house rules, in words",
  (record) => {
    const pageFor = (user) => houseRulesView({ world: table, user }, record.subsystem).rules;
    const { title } = pageFor(gm).find(({ at }) => at === `${record.id}@world`);
    expect([say(title) === title.key, record.isHouseRule, pageFor(ann)]).toEqual([false, true, []]);
  },
);

test("rows can be left out of a table, but not all of them", async () => {
  await onlyRow("reaction", 4, "Smitten");
  await table.start(gm, "reaction");
  expect([say(table.posts.at(-1).summary), await refusal(onlyRow("reaction", -1))]).toEqual([
    expect.stringContaining("Smitten"),
    "core.table.empty",
  ]);
});

test("a dream is read on the GM's table, with the GM's cues, and stays secret", async () => {
  await onlyRow("dream", 5, "A sending");
  await table.move(gm, "dream-lists@world", "edit", { subject: "cue", rows: "Who knocked?" });
  const at = `dreamer@${asa}`;
  await table.move(gm, at, "dream");
  const shown = (user, text) => JSON.stringify(table.panel(user, at)).includes(text);
  expect([shown(gm, "A sending"), shown(ann, "A sending"), shown(ann, "Who knocked?")]).toEqual([true, false, true]);
});

test("quick combat is decided by the GM's table, and wounds come from their RollTable", async () => {
  await onlyRow("decisive", 0);
  await standIn("injury-table");
  const at = await table.start(gm, "fight", {
    combatants: [{ name: "A", side: "attackers" }, { name: "B" }, { name: "C" }],
  });
  table.random = (size) => Math.min(size - 1, 4);
  table.script = [6];
  await table.choose(at, { seat0: { morale: 12 }, seat1: { morale: 12 }, seat2: { morale: 12 } });
  const { verdict, combatants } = table.state(at);
  expect(verdict).toMatchObject({ roll: 6, as: 1 });
  expect(Object.values(combatants).map(({ outcome }) => outcome.drawn)).toContain("A goat");
});

test.each([
  ["NUMBERS: a horde", ["attackers"], "1 attackers against 2 defenders."],
  ["Mutual ruin", ["attackers", "defenders"], "Neither side is spared."],
  ["A goat", ["defenders"], "attackers 17, defenders 12"],
])("quick combat is decided by a RollTable that gives %s", async (row, losers, why) => {
  table.tables.set("RollTable.mine", row);
  await standIn("decisive-table");
  const at = await table.start(gm, "fight", {
    combatants: [{ name: "A", side: "attackers" }, { name: "B" }, { name: "C" }],
  });
  expect(table.panel(gm, at).view.odds).toBe(false);
  await table.choose(at, { seat0: { morale: 12 }, seat1: { morale: 1 }, seat2: { morale: 1 } });
  expect(table.state(at).verdict).toMatchObject({ roll: null, drawn: row, losers });
  const { factor, lines } = table.panel(ann, at).view.verdict;
  expect([factor, lines.map(say).join(" ")]).toEqual([row, expect.stringContaining(why)]);
});

test("boons are worded from the GM's lists, and a villager from their RollTable", async () => {
  await table.move(gm, "fortune-lists@world", "edit", { subject: "boon-cups", rows: "A tame goose\r\n\r\n" });
  const at = await table.start(gm, "night", { revellers: [asa] });
  await table.move(gm, at, "lastOrders");
  await table.move(gm, at, "grant", { seat: "seat0", kind: "boon", suit: "cups" });
  await table.move(gm, at, "tellSuggestions");
  expect(table.panel(ann, at).view.morning.revellers[0].fortunes[0].tale.meaning).toBe("A tame goose");

  await table.move(gm, "village-lists@world", "edit", { subject: "occupations", table: "RollTable.mine" });
  await table.move(gm, "village@world", "begin", { players: [ann.id] });
  await table.move(ann, "village@world", "roll");
  expect(JSON.stringify(table.state("village@world"))).toContain("A goat");
});

test("a player ticks only the GM's own factors of power, at the GM's value", async () => {
  await table.move(gm, "power-factors@world", "add", { name: "Relic", value: 2 });
  const at = `sacrament@${asa}`;
  const tick = (value) => refusal(table.move(ann, at, "tick", { own: [{ name: "Relic", value }] }));
  expect([await tick(9), await tick(2)]).toEqual(["core.own.unlisted", "accepted"]);
  expect(JSON.stringify(table.panel(ann, at).view)).toContain('"total":2');
});

test("a RollTable of 1 to 10 gives a duel its stakes", async () => {
  table.results.set("RollTable.mine", [
    { from: 1, to: 9, text: "A bruise" },
    { from: 10, to: 10, text: "The end" },
  ]);
  const at = await table.start(gm, "duel", { duellists: [asa, { name: "Rival" }], stakes: "RollTable.mine" });
  expect(table.state(at).A.stakes.rows.slice(-2)).toEqual([
    { text: "A bruise", lethal: false },
    { text: "The end", lethal: true },
  ]);
});

test("noise is read by our rule under any table of readings, and a reading's box is one size", async () => {
  const roll = { dice: [4, 5], bonus: 0 };
  expect(readingIn({ ...roll, as: 4, reading: "rolled" }, { ...roll, kind: "noise" })).toBe("stumped");
  table.lock();
  const sizeOf = (drawn) => secretVerdict.hide({ world: table, newId: table.newId }, { ...roll, drawn }).length;
  expect(sizeOf("夢".repeat(200))).toBe(sizeOf("Right"));
});
