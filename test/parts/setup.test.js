import { expect, test } from "vitest";
import { readInput } from "../../src/engine/input";
import { catalog } from "../../src/registry";
import { clientAt } from "../support/client.js";
import { ann, gm, Table } from "../support/table.js";

const WITH_ROSTERS = ["downtime", "carousing", "duel", "quick-combat", "mass-combat", "melee", "vigor", "turbo-tag"];

test.each(WITH_ROSTERS)("another set-up of %s takes whoever is selected now", (id) => {
  const table = new Table();
  const { screen } = catalog.subsystems.find((each) => each.id === id);
  const clientWith = (...names) => {
    const picks = names.map((name) => ({ name, uuid: table.addActor(name, { owner: ann }), side: "friendly" }));
    return clientAt(table, gm, [picks[0], ...picks]);
  };
  const draft = screen.open(clientWith("Asa", "Bea"), readInput(screen.options, {}, id));
  screen.acts.another.run(draft, {}, clientWith("Col", "Dee"), "");
  expect([draft.isAnother, draft.roster.members.map(({ name }) => name)]).toEqual([true, ["Col", "Dee"]]);
});
