import { expect, test } from "vitest";
import { characterScreen } from "../../src/parts/people/character";
import { clientAt } from "../support/client.js";
import { ann, gm, Table } from "../support/table.js";
import { say } from "../support/words.js";

test("a character's page tells of what the campaign keeps, and of their spookiness only to the GM", async () => {
  const table = new Table();
  const actor = table.addActor("Asa", { owner: ann });
  await table.move(gm, "graveyard@world", "addSouls", { uuid: actor });
  await table.move(gm, "legacy@world", "depart", { uuid: actor, fates: ["slain"] });
  const remarks = (user) => characterScreen.view(clientAt(table, user), { actor }).page.remarks;
  expect([gm, ann].map((user) => remarks(user).map(({ subsystem }) => subsystem))).toEqual([
    ["undead", "legacy", "legacy"],
    ["legacy", "legacy"],
  ]);
  expect(say(remarks(gm)[0].text)).toMatch(/pookiness/);
});
