import { beforeEach, expect, test } from "vitest";
import { isAboutToLapse, standingOf } from "../../src/subsystems/relationships/rules";
import { webView } from "../../src/subsystems/relationships/web";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";

let table, asa, at;
beforeEach(() => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann, facts: { strMod: 1, chaMod: 0, intimidationBonus: 0 } });
  at = `circle@${asa}`;
});

const bonds = () => Object.values(table.state(at).relationships);
const ids = () => Object.keys(table.state(at).relationships);
const standings = () => bonds().map((bond) => standingOf(bond, table.clock()));
const add = (kind, name, user = ann) => table.move(user, at, "add", { kind, name });

test("tended in week 1, a bond holds to the last second of week 5; a debt never lapses", async () => {
  for (const kind of ["friend", "bullied", "debt"]) await add(kind, "Tam");
  table.now = 35 * DAY - 1;
  expect([standings(), isAboutToLapse(bonds()[0], table.clock())]).toEqual([["holds", "holds", "holds"], true]);
  table.now = 35 * DAY;
  expect(standings()).toEqual(["lapsed", "lapsed", "holds"]);
});

test("a lapsed friend cannot be maintained, only built again", async () => {
  await add("friend", "Tam");
  table.now = 40 * DAY;
  await add("friend", "Wyn");
  expect(await refusal(table.move(ann, at, "maintain", { bonds: ids() }))).toBe("relationships.refused.notHolding");
  await table.move(ann, at, "rebuild", { subject: ids()[0] });
  expect(standings()).toEqual(["holds", "holds"]);
});

test("one action tends 2 + Cha friends, and the GM can say otherwise", async () => {
  for (const name of ["A", "B", "C"]) await add("friend", name);
  table.now = 14 * DAY;
  expect(await refusal(table.move(ann, at, "maintain", { bonds: ids() }))).toBe("relationships.refused.overCapacity");
  expect(await refusal(table.move(ann, at, "override", { friends: 3 }))).toBe("core.refused.notNow");
  await table.move(gm, at, "override", { friends: 3 });
  await table.move(ann, at, "maintain", { bonds: ids() });
  expect(bonds().map(({ tendedAt }) => tendedAt)).toEqual(Array(3).fill(14 * DAY));
});

test("a protector ends fear, frees room to bully, and is the GM's to note", async () => {
  await add("bullied", "Tam");
  expect(await refusal(add("bullied", "Wyn"))).toBe("relationships.refused.tooManyBullied");
  expect(await refusal(table.move(ann, at, "protect", { subject: ids()[0], protector: "The guild" }))).toBe(
    "core.refused.notNow",
  );
  await table.move(gm, at, "protect", { subject: ids()[0], protector: "The guild" });
  await add("bullied", "Wyn");
  expect(standings()).toEqual(["protected", "holds"]);
});

test("a player cannot shake off a protector by adding the same actor again", async () => {
  table.sees = () => true;
  const bully = (user) => refusal(table.move(user, at, "add", { kind: "bullied", uuid: table.addActor("Tam") }));
  await bully(ann);
  await table.move(gm, at, "protect", { subject: ids()[0], protector: "The guild" });
  expect([await bully(ann), await bully(gm), standings()]).toEqual([
    "relationships.refused.protected",
    "accepted",
    ["holds"],
  ]);
});

test("namesakes are separate records and faces, and an actor is a friend once", async () => {
  table.addActor("Odile", { isCharacter: false });
  for (const name of ["Иван", "太郎", "Dr. O'Neil", "Dr. O'Neil", "odile", "Odile"]) await add("friend", name, gm);
  expect(bonds().map(({ name }) => name)).toEqual(["Иван", "太郎", "Dr. O'Neil", "Dr. O'Neil", "Odile"]);
  expect(webView(table, [[asa, table.state(at)]]).people).toHaveLength(6);
});

const typeIn = (kind, more, user = ann) =>
  table.move(user, at, "add", { ...table.panel(user, at).view.add.payload, kind, ...more });

test("a friend who is on the list already is the same bond, lapsed or not", async () => {
  for (const name of ["Tam", "tam"]) await typeIn("friend", { name });
  table.now = 40 * DAY;
  await add("friend", "Tam");
  expect([bonds().map(({ name }) => name), standings()]).toEqual([["Tam"], ["holds"]]);
});

test("a name and its actor are one bond, whichever comes first, and two actors of one name are two", async () => {
  const [odile, other] = ["a", "b"].map((id) => table.addActor(id, { isCharacter: false, name: "Odile" }));
  await typeIn("friend", { name: "Odile" });
  await typeIn("friend", { uuid: odile }, gm);
  await typeIn("friend", { name: "Odile" });
  await typeIn("friend", { uuid: other }, gm);
  expect(bonds().map(({ uuid }) => uuid)).toEqual([odile, other]);
});

test("an enemy is one enemy, a second debt is another, and a namesake has a button", async () => {
  await typeIn("enemy", { name: "Tam" });
  await table.move(ann, at, "edit", { subject: ids()[0], settled: true });
  for (const kind of ["enemy", "debt", "debt"]) await typeIn(kind, { name: "Tam" });
  expect(standings()).toEqual(["holds", "holds", "holds"]);
  await table.move(ann, at, "add", table.panel(ann, at).view.groups[0].bonds[0].namesake.payload);
  expect(bonds().map(({ kind }) => kind)).toEqual(["enemy", "debt", "debt", "enemy"]);
});

test("a name that a player types does not find the GM's actor, and can be linked later", async () => {
  const odile = table.addActor("Odile", { isCharacter: false });
  await add("friend", "Odile");
  expect(bonds()[0].uuid).toBeNull();
  await table.move(gm, at, "link", { subject: ids()[0], uuid: odile });
  expect(bonds()[0].uuid).toBe(odile);
});

test("only an owner edits the record", async () =>
  expect(await refusal(add("enemy", "Tam", bob))).toBe("core.refused.notNow"));

test("the 1,001st bond and a name of 201 characters are refused", async () => {
  expect(await refusal(add("friend", "x".repeat(201)))).toBe("core.input.field");
  table.flags(asa).relationships = Object.fromEntries(
    Array.from({ length: 1000 }, (_, id) => [`b${id}`, { name: "X", kind: "debt", tendedAt: 0 }]),
  );
  expect(await refusal(add("friend", "Tam"))).toBe("relationships.refused.full");
});

test("facts that the system lacks are asked for, and remembered", async () => {
  const bea = table.addActor("Bea", { owner: bob, facts: { strMod: 2 } });
  const view = () => table.panel(bob, `circle@${bea}`).view;
  expect(view().facts.fields.map(({ name }) => name)).toEqual(["chaMod", "intimidationBonus"]);
  await table.move(bob, `sheet@${bea}`, "type", { chaMod: 3 });
  expect(view().capacities.map(({ total }) => total)).toEqual([5, 3]);
});
