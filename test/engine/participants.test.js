import { expect, test } from "vitest";
import { targetAt } from "../../src/engine/definition/procedure";
import { loadTarget } from "../../src/engine/storage/load";
import { takesPart } from "../../src/engine/view/participants";
import { ann, bob, gm, Table } from "../support/table.js";

const wolf = { name: "Wolf" };

test.each([
  ["night", (asa) => ({ revellers: [asa, wolf] })],
  ["weeks", (asa) => ({ members: [asa] })],
  ["duel", (asa) => ({ duellists: [asa, wolf] })],
  ["skirmish", (asa) => ({ fighters: [asa, wolf] })],
  [
    "battle",
    () => ({ white: { name: "Us", weaklings: 800, commander: ann.id }, black: { name: "Them", weaklings: 800 } }),
  ],
])("a player takes part in a %s that has a place for them, and no other player does", async (id, optionsFor) => {
  const table = new Table();
  table.random = () => 0;
  table.addActor("Bo", { owner: bob });
  const at = await table.start(gm, id, optionsFor(table.addActor("Asa", { owner: ann })));
  const isIn = (user) => takesPart({ world: table, user }, loadTarget(table, targetAt(at)));
  expect([isIn(ann), isIn(bob)]).toEqual([true, false]);
});
