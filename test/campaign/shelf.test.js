import { expect, test } from "vitest";
import { preparedFor } from "../../src/campaign/shelf";
import { unshelved } from "../../src/campaign/unshelve";
import { catalog } from "../../src/registry";
import { clientWith } from "../support/client.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, Table } from "../support/table.js";

async function shelved(table, id, procedure, options) {
  await table.move(gm, "shelf@world", "shelve", { id: "prep000000000001", procedure, options });
  const subsystem = catalog.subsystems.find((each) => each.id === id);
  return (tokens = {}) => unshelved(clientWith(table, tokens), subsystem, preparedFor(clientWith(table, {}))[0]);
}

test("a character who was put with the foes stays with them", async () => {
  const table = new Table();
  const [asa, bo] = [table.addActor("Asa", { owner: ann }), table.addActor("Bo", { owner: bob })];
  const options = await shelved(table, "melee", "brawl", {
    fighters: [
      { uuid: asa, side: 0 },
      { uuid: bo, side: 1 },
    ],
  });
  expect(options().fighters.map(({ side }) => side)).toEqual([0, 1]);
});

test("a rival is fought by whoever is selected, and never by someone who has left the party", async () => {
  const table = new Table();
  const [asa, bo, rival] = [ann, bob, undefined].map((owner) =>
    table.addActor(owner?.name ?? "Rival", { owner, isCharacter: !!owner }),
  );
  const cy = table.addActor("Cy", { owner: bob });
  const options = await shelved(table, "duel", "duel", { duellists: [{ uuid: asa }, { uuid: rival }] });
  await table.move(gm, "party@world", "save", { uuids: [bo, cy] });
  expect(() => options()).toThrow("campaign.shelf.nobody");
  expect(options({ selected: [bo] }).duellists.map(({ uuid }) => uuid)).toEqual([bo, rival]);
});

test.each([
  ["quick-combat", "fight", "combatants", "defenders", "attackers"],
  ["melee", "brawl", "fighters", 1, 0],
])("in %s, a newcomer to the party takes the party's side", async (id, procedure, list, ours, theirs) => {
  const table = Object.assign(new Table(), { random: seeded(1) });
  const [asa, rival] = [table.addActor("Asa", { owner: ann }), table.addActor("Rival", { isCharacter: false })];
  const options = {
    [list]: [
      { uuid: asa, side: ours },
      { uuid: rival, side: theirs },
    ],
  };
  const today = await shelved(table, id, procedure, options);
  table.addActor("Cy", { owner: bob });
  const at = await table.start(gm, procedure, today());
  const sides = Object.values(table.state(at)[list]).map(({ name, side }) => [name, side]);
  expect(sides).toEqual([
    ["Asa", ours],
    ["Cy", ours],
    ["Rival", theirs],
  ]);
});
