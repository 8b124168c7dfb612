import { expect, test } from "vitest";
import { CORE_PROCEDURES } from "../../src/core";
import { Catalog, procedureNamed } from "../../src/engine/definition/catalog";
import { listingOf } from "../../src/engine/definition/listing";
import { attempt } from "../../src/engine/phrase";
import { catalog as whole } from "../../src/registry";
import { ann, gm, refusal, Table } from "../support/table.js";

/** As a browser has it. `broken` are those whose scripts do not come. */
function lazily(broken = []) {
  const [catalog, fetched] = [new Catalog(CORE_PROCEDURES), []];
  for (const subsystem of whole.subsystems)
    catalog.list(JSON.parse(JSON.stringify(listingOf(subsystem))), async () => {
      fetched.push(subsystem.id);
      if (broken.includes(subsystem.id)) throw new Error("404");
      return subsystem;
    });
  return { catalog, fetched };
}
const loaded = ({ subsystems }) => subsystems.map(({ id }) => id);

test("a subsystem is loaded once, when it is first read, with those whose services it uses", async () => {
  const { catalog, fetched } = lazily();
  expect(attempt(() => procedureNamed({ catalog }, "night")).problem.key).toBe("core.load.waiting");
  await catalog.load(["carousing"]);
  expect([procedureNamed({ catalog }, "night").id, fetched]).toEqual(["night", ["carousing", "relationships"]]);
});

test("one that fails says so, is not there by halves, and is tried again only when asked", async () => {
  const broken = ["relationships"];
  const { catalog, fetched } = lazily(broken);
  expect(await refusal(catalog.load(["downtime"]))).toBe("core.load.failed");
  expect([attempt(() => procedureNamed({ catalog }, "weeks")).problem.key, loaded(catalog), fetched.length]).toEqual([
    "core.load.failed",
    [],
    2,
  ]);
  broken.pop();
  await catalog.load(["downtime"]);
  expect([loaded(catalog), catalog.failures.size]).toEqual([["downtime", "relationships"], 0]);
});

test("a card fetches those that follow its outcomes up, and stored flags name their keepers", async () => {
  const table = new Table();
  const at = `body@${table.addActor("Asa", { owner: ann, flags: { vigor: 2 } })}`;
  table.random = () => 0;
  await table.move(gm, at, "rest");
  const { catalog } = lazily();
  table.catalog = catalog;
  await catalog.load(catalog.keepersOf(table.flags("Actor.Asa")));
  expect([loaded(catalog), table.panel(gm, at).followUps]).toEqual([["vigor"], []]);
  await new Promise((resolve) => setTimeout(resolve));
  expect(table.panel(gm, at).followUps.map(({ to }) => to)).toEqual(["dreams"]);
});
