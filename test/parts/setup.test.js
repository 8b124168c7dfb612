import { expect, test } from "vitest";
import { readInput } from "../../src/engine/input";
import { catalog } from "../../src/registry";
import { deskAt } from "../support/desk.js";
import { ann, gm, Table } from "../support/table.js";

const WITH_ROSTERS = ["downtime", "carousing", "duel", "quick-combat", "mass-combat", "melee", "vigor", "turbo-tag"];

test.each(WITH_ROSTERS)("another set-up of %s takes whoever is selected now", (id) => {
  const table = new Table();
  const { screen } = catalog.subsystems.find((each) => each.id === id);
  const deskWith = (...names) => {
    const picks = names.map((name) => ({ name, uuid: table.addActor(name, { owner: ann }), side: "friendly" }));
    return deskAt(table, gm, [picks[0], ...picks]);
  };
  const draft = screen.open(deskWith("Asa", "Bea"), readInput(screen.options, {}, id));
  screen.acts.another.run(draft, {}, deskWith("Col", "Dee"), "");
  expect([draft.isAnother, draft.roster.members.map(({ name }) => name)]).toEqual([true, ["Col", "Dee"]]);
});
