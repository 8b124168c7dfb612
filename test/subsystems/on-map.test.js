// What running fights put on tokens.
import { beforeEach, expect, test } from "vitest";
import { linesFor, onMapFor } from "../../src/parts/combat/on-map";
import { SURRENDER } from "../../src/subsystems/duel/state";
import { combatOn } from "../support/combat.js";
import { seeded } from "../support/random.js";
import { ann, gm, Table } from "../support/table.js";

let table, asa, thug;
beforeEach(() => {
  table = Object.assign(new Table(), { random: seeded(1) });
  [asa, thug] = [table.addActor("Asa", { owner: ann }), table.addActor("Thug", { isCharacter: false })];
});

const lines = (uuid, name = table.actor(uuid).name) =>
  linesFor(table, onMapFor({ world: table.browserOf(ann), user: ann }).get(uuid), name);

test("in a melee the turn stays the attacker's while the target decides", async () => {
  const combat = await combatOn(table, "brawl", { scrapping: true, fighters: [{ uuid: asa }, { uuid: thug }] }, ["f1"]);
  await combat.move(ann, "pass", {}, ["f2"]);
  await combat.move(gm, "attack", { target: "f1" });
  expect([combat.state().blow.on, lines(asa), lines(thug)]).toEqual(["f1", [], ["▶ Turn"]]);
});

test("in vigor the turn stays the attacker's while the target decides", async () => {
  const at = await table.start(gm, "strife", { first: "party", fighters: [{ uuid: asa }, { uuid: thug }] });
  if (!table.state(at).turn) await table.move(gm, at, "take", { subject: "f1" });
  await table.move(gm, at, "declare", { targets: ["f2"] });
  expect([table.state(at).turn.intent.targets, lines(asa), lines(thug)]).toEqual([["f2"], ["▶ Turn"], []]);
});

test("a copy of a token whose name ends in a number is labelled, and a disguise is not", async () => {
  const guards = ["a", "b"].map((id) => ({ uuid: table.addActor(id, { isCharacter: false, name: "Guard 1" }) }));
  const at = await table.start(gm, "skirmish", { fighters: [{ uuid: asa }, ...guards] });
  await table.move(gm, at, "setStatus", { subject: "f3", status: "down" });
  expect([lines("Actor.b"), lines("Actor.b", "Pedlar")]).toEqual([["Guard 1 2", "Down"], []]);
});

test("a duellist who has surrendered is labelled", async () => {
  const at = await table.start(gm, "duel", { duellists: [{ uuid: asa }, { uuid: thug }] });
  await table.choose(at, { A: { card: 5 }, B: { card: SURRENDER } });
  expect([lines(asa), lines(thug)]).toEqual([[], ["Yielded"]]);
});
