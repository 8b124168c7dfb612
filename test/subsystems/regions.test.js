// Regions that change, or lose their table, under a journey.
import { expect, test } from "vitest";
import { CAMPAIGN } from "../../src/sdk";
import { panel } from "../../src/engine/view/panel";
import { regions, regionsFragment } from "../../src/subsystems/exploration/regions";
import { clientAt } from "../support/client.js";
import { ann, gm, Table } from "../support/table.js";
import { say } from "../support/words.js";

/** In a fen whose RollTable has been deleted. */
async function setOut(rows) {
  const table = new Table();
  table.addActor("Asa", { owner: ann });
  table.tables.set("RollTable.a", "Wolves");
  await table.move(gm, "regions@world", "add", { name: "Fen", every: 1, table: "RollTable.a", rows });
  table.tables.delete("RollTable.a");
  const at = await table.start(gm, "journey", { region: "Fen" });
  return { table, at, newest: (user) => table.panel(user, at).view.recent[0] };
}

test.each([
  ["", [3], /^A den.*Fen has no table/, "A den, nest or camp. Its owner may be at home."],
  ["A barge", [3, "A barge"], /^A barge.*RollTable is gone/, "A barge"],
])("with the lines “%s”, the GM alone is told that the RollTable is gone", async (rows, script, told, shared) => {
  const { table, at, newest } = await setOut(rows);
  table.script = script;
  await table.move(gm, at, "travel");
  expect(say(newest(gm).result)).toMatch(told);
  await table.move(gm, at, "share", { subject: newest(gm).id });
  expect(say(newest(ann).result)).toBe(shared);
  expect(JSON.stringify(table.snapshot())).not.toMatch(/regionBare|tableSilent/);
});

test("the list of regions marks a RollTable that is gone, and offers none in its place", async () => {
  const { table } = await setOut("");
  const [fen] = panel(clientAt(table), regions, CAMPAIGN, regionsFragment).view.regions;
  expect([fen.isGone, fen.isBare]).toEqual([true, true]);
  expect(fen.table.options.map(({ value, selected }) => [value, selected])).toEqual([
    ["", false],
    ["RollTable.a", true],
  ]);
});

test("a region that is edited under the party counts from the next watch, and one that is removed stays as it was", async () => {
  const { table, at, newest } = await setOut("");
  const subject = table.state(at).region.id;
  await table.move(gm, "regions@world", "edit", { subject, faces: 20, every: 3 });
  expect(table.panel(gm, at).view.toCheck.count).toBe(3);
  table.script = [15];
  await table.move(gm, at, "travel", { watches: 3 });
  expect([newest(gm).faces, table.state(at).watches]).toEqual([20, 3]);
  await table.move(gm, "regions@world", "remove", { subject });
  await table.move(gm, at, "travel");
  expect(table.state(at).region).toMatchObject({ name: "Fen", faces: 20, every: 3 });
});
