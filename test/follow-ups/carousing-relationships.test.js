import { expect, test } from "vitest";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

/** The second card gives one boon and one trouble, both of `suit`. */
async function morningOf(suit) {
  const table = new Table();
  const asa = table.addActor("Asa", { owner: ann });
  const at = await table.start(gm, "night", { override: 30, revellers: [asa] });
  table.script = [`${suit}-3`, "major-8"];
  for (let draws = 0; draws < 2; draws++) await table.move(ann, at, "draw", { subject: "seat0" });
  const bond = (kind, user = ann) => refusal(table.move(user, at, "bond", { subject: `seat0-${kind}1`, name: kind }));
  return { table, at, bond, bonds: () => Object.values(table.flags(asa).relationships ?? {}) };
}

test.each([
  ["cups", ["friend", "obligation"]],
  ["pentacles", ["debt"]],
  ["swords", ["enemy"]],
  ["wands", []],
])("%s lead to %j", async (suit, kinds) => {
  const { bond, bonds } = await morningOf(suit);
  await bond("boon");
  await bond("trouble");
  expect(bonds().map(({ kind }) => kind)).toEqual(kinds);
});

test("an offer is its reveller's, is taken once, carries the GM's words, and can be undone", async () => {
  const { table, at, bond, bonds } = await morningOf("cups");
  await table.move(gm, at, "tell", { subject: "seat0-boon1", meaning: "Pulled you from the canal" });
  expect([await bond("boon", bob), await bond("boon"), await bond("boon")]).toEqual([
    "core.refused.notNow",
    "accepted",
    "core.refused.notNow",
  ]);
  expect(bonds()).toMatchObject([{ note: "Pulled you from the canal" }]);
  await table.undo(at);
  expect(bonds()).toEqual([]);
});

test("a trouble whose suit is changed loses its bond, and offers the new kind", async () => {
  const { table, at, bond, bonds } = await morningOf("cups");
  await bond("trouble");
  await table.move(gm, at, "setSuit", { subject: "seat0-trouble1", suit: "pentacles" });
  await bond("trouble");
  expect(bonds().map(({ kind }) => kind)).toEqual(["debt"]);
});

test("a struck boon takes its friend with it, and an undo brings both back", async () => {
  const { table, at, bonds } = await morningOf("cups");
  await table.move(gm, at, "tellSuggestions");
  await table.move(gm, at, "strike", { subject: "seat0-boon1" });
  expect(bonds().map(({ kind }) => kind)).toEqual(["obligation"]);
  await table.move(gm, at, "setStatus", { subject: "seat0", status: "left" });
  expect(bonds()).toEqual([]);
  for (let times = 0; times < 2; times++) await table.undo(at);
  expect(bonds()).toHaveLength(2);
});

test.each([
  ["was a friend before", "add", { name: "boon" }, ""],
  ["has notes of the player's own", "edit", { note: "Likes eels" }, "Likes eels"],
])("a struck boon leaves a friend who %s", async (_, move, payload, note) => {
  const { table, at, bond, bonds } = await morningOf("cups");
  const circle = "circle@Actor.Asa";
  const write = () =>
    table.move(ann, circle, move, { ...payload, subject: Object.keys(table.state(circle).relationships)[0] });
  await table.move(gm, at, "tell", { subject: "seat0-boon1", meaning: "Pulled you from the canal" });
  if (move === "add") await write();
  await bond("boon");
  if (move === "edit") await write();
  await table.move(gm, at, "strike", { subject: "seat0-boon1" });
  expect(bonds()).toMatchObject([{ name: "boon", note, origins: [] }]);
});

test("a friend follows the boon's new words, and goes when written out of them", async () => {
  const { table, at, bonds } = await morningOf("cups");
  const tell = (meaning) => table.move(gm, at, "tell", { subject: "seat0-boon1", meaning });
  await table.move(gm, at, "tellSuggestions");
  const [{ name }] = bonds();
  await tell(`${name} lent you a boat`);
  expect(bonds()[0]).toMatchObject({ name, note: `${name} lent you a boat` });
  await tell("You won a boat");
  expect(bonds().map(({ kind }) => kind)).toEqual(["obligation"]);
});

test("with relationships off there is no offer and no move", async () => {
  const { table, at, bond } = await morningOf("cups");
  table.off = ["relationships"];
  expect(table.panel(gm, at).view.morning.revellers[0].fortunes[0].bond).toBeUndefined();
  expect(await bond("boon")).toBe("core.refused.notNow");
});

test("telling all records whom each suggestion names, and one undo takes it all back", async () => {
  const { table, at, bonds } = await morningOf("cups");
  const morning = () => table.panel(gm, at).view.morning;
  await table.move(gm, at, "tellSuggestions");
  expect(bonds().map(({ kind }) => kind)).toEqual(["friend", "obligation"]);
  for (const { name, note } of bonds()) expect(note).toContain(name);
  expect(morning()).toMatchObject({ untold: 0, unrecorded: 0 });
  await table.undo(at);
  expect([bonds(), morning().untold]).toEqual([[], 2]);
  await table.move(gm, at, "tellSuggestion", { subject: "seat0-boon1" });
  expect(morning()).toMatchObject({ untold: 1, unrecorded: 1 });
});

test("telling all records nobody twice, and nobody with relationships off", async () => {
  const { table, at, bond, bonds } = await morningOf("cups");
  await bond("boon");
  await table.move(gm, at, "tellSuggestions");
  expect(bonds()).toMatchObject([{ name: "boon" }, { kind: "obligation" }]);
  await table.undo(at);
  table.off = ["relationships"];
  await table.move(gm, at, "tellSuggestions");
  expect(bonds()).toHaveLength(1);
});
