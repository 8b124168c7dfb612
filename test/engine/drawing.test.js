import { beforeEach, expect, test } from "vitest";
import { address } from "../../src/engine/definition/procedure";
import { DRAWN } from "../../src/engine/moves/effect-kinds";
import { run } from "../../src/engine/moves/run";
import { Transaction } from "../../src/engine/moves/transaction";
import { suggestions } from "../../src/subsystems/village/suggestions";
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
  const transaction = new Transaction(table, gm, { procedure: "journey", uuid: "JournalEntry.a" });
  table.script = [1, 1, 1, 1, 2];
  expect([await transaction.dice.draw(outer), await transaction.dice.draw(outer)]).toEqual(["Wolves", "Bears"]);
  expect(transaction.effects().map(({ uuid, changes }) => [uuid, changes.length])).toEqual([[DRAWN + inner, 2]]);
});

test("a table that leads to itself comes to an end, and a row read by its number is not used up", async () => {
  const transaction = new Transaction(table, gm, { procedure: "duel", uuid: "JournalEntry.a" });
  expect(await transaction.dice.draw(table.addTable("loop", ["RollTable.loop"]))).toBe("RollTable.loop");
  expect(
    await transaction.dice.draw(table.addTable("costs", ["A scar", "An eye"], { usesUp: true }), { total: 2 }),
  ).toBe("An eye");
  expect(transaction.effects()).toEqual([]);
});

test("a list's table loses no row that it passes over, and is named once when it is spent", async () => {
  const names = table.addTable("names", ["Tam", "Odile"], { usesUp: true });
  await table.move(gm, "village-lists@world", "edit", { subject: "names", table: names });
  const transaction = new Transaction(table, gm, { procedure: "village", uuid: "world" });
  table.script = [1, 2];
  expect(await suggestions.draw(transaction, "names", ["Tam"])).toBe("Odile");
  expect(transaction.effects().flatMap(({ changes }) => changes.map(({ path }) => path))).toEqual([["r1"]]);
  expect(await suggestions.draw(transaction, "names")).toBe("Tam");
  await suggestions.draw(transaction, "names");
  expect(table.warnings).toHaveLength(1);
});

test("with no GM, a player's draws hold nothing up, and the next GM marks them", async () => {
  const kinds = table.addTable("kinds", ["Knave", "Sage"], { usesUp: true });
  await table.move(gm, "character-tables@world", "edit", { subject: "archetypes", table: kinds });
  for (const subject of Object.keys(table.state("origin-lists@world").originLists))
    await table.move(gm, "origin-lists@world", "edit", { subject, table: kinds });
  table.beforeWrite = (uuid) => expect(uuid).not.toContain(DRAWN);
  table.owns = (user, uuid) => user.isGM || /^(ChatMessage\.|User\.ann)/.test(uuid);
  const alone = async (...move) => address(await run(table, ann, table.request(...move), true));

  const recruit = await alone("recruit@new", "start", { way: "archetype" });
  await alone(recruit, "choose", { archetype: "Thief" });
  table.script = [2];
  await alone("sketch@User.ann", "suggest");
  await alone("sketch@User.ann", "choose", { name: "Asa" });
  expect([table.leftOver, table.load("sketch@User.ann").head.doubts]).toEqual([[], []]);

  table.beforeWrite = () => {};
  await table.tidy();
  expect(drawn(kinds)).toEqual(["r0", "r1"]);
});
