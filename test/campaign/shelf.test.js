import { expect, test } from "vitest";
import { preparedFor } from "../../src/campaign/shelf";
import { unshelved } from "../../src/campaign/unshelve";
import { catalog } from "../../src/registry";
import { clientWith } from "../support/client.js";
import { seeded } from "../support/random.js";
import { ann, bob, gm, Table } from "../support/table.js";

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
  await table.move(gm, "shelf@world", "shelve", { id: "prep000000000001", procedure, options });
  table.addActor("Cy", { owner: bob });

  const client = clientWith(table, {});
  const subsystem = catalog.subsystems.find((each) => each.id === id);
  const at = await table.start(gm, procedure, unshelved(client, subsystem, preparedFor(client)[0]));
  const sides = Object.values(table.state(at)[list]).map(({ name, side }) => [name, side]);
  expect(sides).toEqual([
    ["Asa", ours],
    ["Cy", ours],
    ["Rival", theirs],
  ]);
});
