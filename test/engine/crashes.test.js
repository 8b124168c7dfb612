// The table puts every kind of move with effects through every crash (support/crashes.js). These are the ones that
// live on an actor, which 0.1.0 never finished, and a check that the table's trial can fail.
import { expect, test } from "vitest";
import { SHEET } from "../../src/engine/moves/effect-kinds";
import { ann, gm, Table } from "../support/table.js";

async function married() {
  const table = new Table();
  const uuid = table.addActor("Asa", { owner: ann, sheet: { system: { details: { xp: { value: 0 } } } } });
  await table.move(gm, `heart@${uuid}`, "strike", { name: "Odile" });
  await table.move(gm, `heart@${uuid}`, "marry");
  return { table, uuid, award: () => table.move(gm, `heart@${uuid}`, "award", { xp: 1000 }) };
}

test("a marriage's award reaches the sheet once, wherever the referee drops", async () => {
  const { table, uuid, award } = await married();
  await award();
  expect([table.survived.has("heart award"), table.flags(SHEET + uuid).system.details.xp.value]).toEqual([true, 1000]);
});

test("a referee that passed over actors' records would be found out", async () => {
  const { table, award } = await married();
  table.holders = () => [];
  await expect(award()).rejects.toThrow("heart award, cut off after write 1");
});

test("every rite that changes an actor's spookiness survives every crash", async () => {
  const [table, at] = [new Table(), "graveyard@world"];
  table.random = (faces) => faces - 1;
  const [wight, mage, ghost] = ["Wight", "Mage", "Ghost"].map((name) => table.addActor(name, { isCharacter: false }));
  table.addActor("Singer");
  const move = (name, options) => table.move(gm, at, name, options);
  const soulOf = (uuid) => Object.entries(table.state(at).souls).find(([, each]) => each.uuid === uuid)[0];
  await move("addSouls", { uuids: [wight] });
  await move("addSouls", { uuids: [mage], living: true });
  const soul = soulOf(wight);
  await move("editSoul", { subject: soul, buried: true });
  await move("voice", { soul, performer: "Singer", tongueGiven: true });
  const [rite] = Object.keys(table.state(at).souls[soul].rites);
  await move("editRite", { subject: rite, amount: 2 });
  await move("liftRite", { subject: rite });
  await move("caul", { soul, performer: "Mage", dressed: true, caulNights: 400 });
  await move("die", { subject: soulOf(mage) });
  await move("linkSoul", { subject: soul, uuid: ghost });
  const kinds = ["voice", "editRite", "liftRite", "caul", "die", "linkSoul"].map((name) => `graveyard ${name}`);
  expect([...table.survived]).toEqual(expect.arrayContaining(kinds));
});

test("so does lifting a condition in a fight", async () => {
  const table = new Table();
  table.random = () => 0;
  const asa = table.addActor("Asa", { owner: ann, flags: { vigor: 9, afflictions: [{ name: "Lamed", effect: "" }] } });
  const at = await table.start(gm, "strife", { fighters: [asa, { name: "Thug" }] });
  await table.move(gm, at, "relieve", { subject: "f1", index: 0 });
  expect([table.survived.has("strife relieve"), table.flags(asa).afflictions]).toEqual([true, []]);
});
