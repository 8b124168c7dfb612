import { beforeEach, expect, test } from "vitest";
import { CAMPAIGN } from "../../src/engine/world";
import { offersIn } from "../support/offers.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";

const NO = "core.refused.notNow";
const RULE = `advancement-rule@${CAMPAIGN}`;
let table, at;

const sheet = () => table.state(at);
const entries = () => Object.values(sheet().marks).map(({ name, gained, isMarked }) => [name, gained, isMarked]);
const idOf = (name) => Object.keys(sheet().marks).find((id) => sheet().marks[id].name === name);
const view = (user = ann) => table.panel(user, at).view;
const spend = (amount, user = ann) => table.move(user, at, "spend", { amount });
async function mark(...names) {
  for (const name of names) await table.move(ann, at, "mark", { name });
}

beforeEach(() => {
  table = new Table();
  at = `marks@${table.addActor("Asa", { owner: ann })}`;
});

test("a spree improves everything marked by one, however often it was marked, and clears the marks", async () => {
  await mark("Stealth", " stealth ", "Juggling");
  await spend(50);
  expect(entries()).toEqual([
    ["Stealth", 1, false],
    ["Juggling", 1, false],
  ]);
  await mark("Stealth");
  await spend(50.5);
  expect([entries().map(([, gained]) => gained), sheet().spendingRecord]).toEqual([[2, 1], 50.5]);
});

test.each([0, 49, 50])("spending %i does not beat a record of 50, and changes nothing", async (amount) => {
  await spend(50);
  await mark("Stealth");
  const before = table.snapshot();
  expect(await refusal(spend(amount))).toBe("advancement.refused.notEnough");
  expect(table.snapshot()).toEqual(before);
});

test("by coin, each mark has its own flip, and the losers are cleared too", async () => {
  await table.move(gm, RULE, "set", { improvesByCoin: true });
  await mark("Stealth", "Arcana");
  table.script = [1, 2];
  await spend(1);
  expect(entries()).toEqual([
    ["Stealth", 0, false],
    ["Arcana", 1, false],
  ]);
  expect(view()).toMatchObject({ byCoin: true, hasImproved: true });
  await spend(2);
  expect(view()).toMatchObject({ record: 2, hasImproved: false, spree: { results: [] } });
});

test("a spree is shown in the chat, and a mark is not", async () => {
  await mark("Stealth");
  expect(table.posts).toHaveLength(0);
  await spend(5);
  await spend(6);
  expect(table.posts).toHaveLength(1);
});

test("the choices keep their places when marked, and a second click rubs the mark out", async () => {
  const names = () => view().choices.map(({ name }) => name);
  const usual = names();
  await mark("stealth", "Juggling");
  expect(names()).toEqual([...usual, "Juggling"]);
  expect(view().choices.filter(({ isActive }) => isActive)).toMatchObject([
    { name: "Stealth", send: { move: "erase" } },
    { name: "Juggling", send: { move: "erase" } },
  ]);
});

test("rubbing out forgets a slip, but not what has been gained", async () => {
  await mark("Juggling");
  await spend(1);
  await mark("Juggling", "Jugling");
  for (const name of ["Juggling", "Jugling"]) await table.move(ann, at, "erase", { subject: idOf(name) });
  expect(entries()).toEqual([["Juggling", 1, false]]);
});

test("only the owner and the GM mark and spend, and only the GM corrects", async () => {
  await mark("Stealth");
  const subject = idOf("Stealth");
  const tries = [
    [bob, at, "mark", { name: "Arcana" }],
    [bob, at, "erase", { subject }],
    [bob, at, "spend", { amount: 9 }],
    [ann, at, "setRecord", { spendingRecord: 0 }],
    [ann, at, "setGained", { subject, gained: 9 }],
    [ann, RULE, "set", { improvesByCoin: true }],
  ];
  for (const each of tries) expect(await refusal(table.move(...each))).toBe(NO);
  expect(offersIn(view(bob))).toEqual([]);
  await table.move(gm, at, "setRecord", { spendingRecord: 200 });
  await table.move(gm, at, "setGained", { subject, gained: 3 });
  await spend(201, gm);
  expect(entries()).toEqual([["Stealth", 4, false]]);
});

test.each([
  ["mark", { name: "  " }],
  ["spend", { amount: -1 }],
  ["spend", { amount: "lots" }],
])("%s refuses %j", async (move, payload) => {
  const before = table.snapshot();
  expect(await refusal(table.move(ann, at, move, payload))).toMatch(/^core\./);
  expect(table.snapshot()).toEqual(before);
});

test("undoing a spree gives back the marks and the old record", async () => {
  await spend(10);
  await mark("Stealth");
  const before = structuredClone(sheet());
  await spend(20);
  await table.undo(at);
  expect(sheet()).toEqual(before);
});
