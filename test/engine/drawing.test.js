import { beforeEach, expect, test } from "vitest";
import { Draft } from "../../src/engine/draft";
import { DRAWN } from "../../src/engine/world";
import { ann, gm, Table } from "../support/table.js";

let table;
const drawn = (uuid) => Object.entries(table.flags(DRAWN + uuid)).flatMap(([id, is]) => (is === true ? id : []));
const choose = (subject, rollTable) => table.move(gm, "roll-tables@world", "choose", { subject, rollTable });

beforeEach(() => {
  table = new Table();
  table.random = () => 0;
});

test("a row of a table without replacement comes once, and an undo returns it", async () => {
  const omens = table.addTable("omens", ["A red moon", "A white hart"], { usesUp: true });
  await choose("dream-table", omens);
  const at = `dreamer@${table.addActor("Asa", { owner: ann })}`;
  await table.move(gm, at, "dream");
  expect(drawn(omens)).toEqual(["r0"]);
  let turn = 0;
  table.random = (faces) => turn++ % faces;
  await table.move(gm, at, "dream");
  expect(drawn(omens)).toEqual(["r0", "r1"]);
  await table.undo(at);
  expect([drawn(omens), table.warnings]).toEqual([["r0"], []]);
});

test("a check uses up its row too, and a spent table is named and gives way to ours", async () => {
  const moods = table.addTable("moods", ["Sulks"], { usesUp: true });
  await choose("reaction-table", moods);
  const [first, second] = [await table.start(ann, "reaction", {}), await table.start(ann, "reaction", {})];
  expect([first, second].map((at) => table.state(at).drawn)).toEqual(["Sulks", undefined]);
  expect(table.warnings).toEqual([expect.stringContaining("“moods” has no row left")]);
});

test("within one move no row comes twice, also of a table inside another", async () => {
  const inner = table.addTable("inner", ["Wolves", "Bears"], { usesUp: true });
  const outer = table.addTable("outer", [inner]);
  const draft = new Draft(table, gm, { procedure: "journey", uuid: "JournalEntry.a" });
  table.script = [1, 1, 1, 1, 2];
  expect([await draft.dice.draw(outer), await draft.dice.draw(outer)]).toEqual(["Wolves", "Bears"]);
  expect(draft.effects().map(({ uuid, changes }) => [uuid, changes.length])).toEqual([[DRAWN + inner, 2]]);
});

test("a table that leads to itself comes to an end, and a row read by its number is not used up", async () => {
  const draft = new Draft(table, gm, { procedure: "duel", uuid: "JournalEntry.a" });
  expect(await draft.dice.draw(table.addTable("loop", ["RollTable.loop"]))).toBe("RollTable.loop");
  expect(await draft.dice.draw(table.addTable("costs", ["A scar", "An eye"], { usesUp: true }), 2)).toBe("An eye");
  expect(draft.effects()).toEqual([]);
});
