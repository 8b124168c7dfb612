// The table puts every kind of move with effects through every crash (support/crashes.js). These are the ones that
// live on an actor, which 0.1.0 never finished, and a check that the table's trial can fail.
import { expect, test } from "vitest";
import { SHEET } from "../../src/engine/world";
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
