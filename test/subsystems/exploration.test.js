import { beforeEach, expect, test } from "vitest";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

let table;
beforeEach(() => void (table = new Table()));
const results = (at) => Object.values(table.state(at).checks).map(({ faces, result }) => [faces, say(result)]);

test("overland there is a d10 every second watch, which stops the march and is hidden until it is shared", async () => {
  const at = await table.start(gm, "journey");
  await table.move(gm, at, "travel");
  table.script = [7, 3];
  await table.move(gm, at, "travel", { watches: 6 });
  expect([results(at), table.now]).toEqual([
    [
      [10, "Nothing much."],
      [10, expect.stringMatching(/^A den/)],
    ],
    (4 * DAY) / 6,
  ]);
  expect(JSON.stringify(table.panel(ann, at).view.recent)).toBe("[]");
  await table.move(gm, at, "share", { subject: Object.keys(table.state(at).checks)[1] });
  expect(table.panel(ann, at).view.recent.map(({ face }) => face)).toEqual([3]);
});

test.each(["underground", "sea"])("%s there is a d6 a day, and the clock can be left alone", async (terrain) => {
  const at = await table.start(gm, "journey", { terrain, movesClock: false });
  await table.move(gm, at, "travel", { watches: 5 });
  table.script = [6];
  await table.move(gm, at, "travel");
  expect([results(at), table.now]).toEqual([[[6, "Old signs of what passed this way."]], 0]);
});

test.each([
  [18, [1, 1, 1, 2, 2, 2, 3, 3, 3], 3, "It took 3 days."],
  [8, [1, 1, 1, 2], 2, "It took 1 day and 2 watches."],
  [2, [1], 1, "It took 2 watches."],
])("after %i watches each check has its own day, and so has the arrival", async (watches, days, day, took) => {
  const at = await table.start(gm, "journey");
  table.random = () => 9;
  await table.move(gm, at, "travel", { watches });
  await table.move(gm, at, "finish");
  const [{ sections }] = table.chronicles.values();
  const dated = Object.values(table.state(at).checks).map((check) => check.day);
  expect([dated, table.panel(ann, at).view.day, say(sections[0].lines)]).toEqual([days, day, took]);
});

test("a RollTable stands in for the six results, and ours for one that is gone", async () => {
  table.tables.set("RollTable.a", "Wolves");
  expect(await refusal(table.move(gm, "wilds@world", "choose", { sea: "RollTable.b" }))).toBe("core.table.noRollTable");
  await table.move(gm, "wilds@world", "choose", { overland: "RollTable.a" });
  const at = await table.start(gm, "journey");
  table.script = [6, 7, 5];
  for (let checks = 0; checks < 2; checks++) await table.move(gm, at, "travel", { watches: 2 });
  table.tables.clear();
  await table.move(gm, at, "check");
  expect(results(at).map(([, text]) => text)).toEqual([
    "Wolves",
    "Nothing much.",
    expect.stringMatching(/^A fresh trail.*is gone/),
  ]);
});

test("a pack counts the sheet's gear, corrections and extras against 6, 10 or the GM's number", async () => {
  const items = { axe: { name: "Axe", system: { quantity: 1 } }, rage: { name: "Rage", system: {} } };
  const at = `pack@${table.addActor("Asa", { owner: ann, sheet: { system: {}, items } })}`;
  await table.move(ann, at, "size", { subject: "axe", slots: 2 });
  await table.move(ann, at, "add", { name: "Anvil", slots: 5.5 });
  const overs = [];
  for (const build of [{}, { build: "frail" }, { override: 7 }]) {
    await table.move(gm, at, "set", build);
    overs.push(table.panel(ann, at).view.over);
  }
  expect(overs).toEqual([0, 1.5, 0.5]);
  expect([
    await refusal(table.move(ann, at, "set", { override: 99 })),
    await refusal(table.move(bob, at, "add", { name: "x" })),
  ]).toEqual(Array(2).fill("core.refused.notNow"));
});
