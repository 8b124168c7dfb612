import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { changesIn } from "../../src/backup/changes";
import { forExport, forImport } from "../../src/backup/secrets";
import { diff } from "../../src/engine/change";
import { NO_LOCK } from "../../src/engine/secrets/lock";
import { allowedMoves } from "../../src/engine/moves/allowed-moves";
import { attempt } from "../../src/engine/phrase";
import { partyOf } from "../../src/parts/people/party";
import { defineRecord, movesOf, v } from "../../src/sdk";
import { clientAt } from "../support/client.js";
import { addExample, addGuest, freshCatalog } from "../support/guests.js";
import { render, unknownReads } from "../support/paint.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { Walk } from "../support/walk.js";
import { say } from "../support/words.js";

const RUN = "smugglers_run";
const boom = () => {
  throw new Error("boom");
};
const withPlay = (changes) => (subsystem) => ({
  ...subsystem,
  procedures: [{ ...subsystem.procedures[0], ...changes }, subsystem.procedures[1]],
});
let table, asa, bea;

beforeEach(() => {
  table = new Table();
  table.catalog = freshCatalog();
  table.random = () => 0;
  [asa, bea] = [table.addActor("Asa", { owner: ann }), table.addActor("Bea", { owner: bob })];
});

test("the example, played at random, never sticks, leaks or loses a step", async () => {
  addExample(table.catalog);
  const made = [];
  for (const seed of [1, 2, 3]) {
    const walk = new Walk(
      table.catalog.subsystems.find(({ id }) => id.includes("_")),
      seed,
    );
    walk.table.catalog = table.catalog;
    made.push(...(await walk.play(60)).made);
  }
  expect([...new Set(made.map(({ move }) => move))].sort()).toEqual(["carry", "mark", "slip", "start"]);
  expect([made.some(({ isEnd }) => isEnd), unknownReads(`${RUN}/`)]).toEqual([true, []]);
});

test("the smallest one in the docs is rolled from its window", async () => {
  const [script, words] = [...readFileSync("docs/modules.md", "utf8").matchAll(/```js(?:on)?\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  addGuest(table.catalog, script, words);
  const { roll } = table.catalog.subsystems.find(({ id }) => id.includes("_")).screen.view(clientAt(table, ann), {});
  expect(render("omens_luck/window", { roll })).toContain("Roll for luck");
  table.script = [5];
  const { template, view } = table.panel(ann, await table.start(ann, "omens_luck"));
  expect(render(template, view)).toBe("<p>Luck: 5</p>");
});

test("its outcomes are followed up like ours, and its moves are listed for whoever may make them", async () => {
  addExample(table.catalog);
  const at = await table.start(gm, RUN, { runners: [asa] });
  const movesFor = (user) => allowedMoves({ world: table, user }, table.load(at)).map(({ move }) => move);
  expect([ann, bob, gm].map(movesFor)).toEqual([["carry", "slip"], [], ["carry", "slip", "show", "abandon"]]);
  table.script = [6, 6, 6];
  while (table.script.length > 0) await table.move(ann, at, "carry");
  expect(table.panel(ann, at).followUps.map(({ label }) => say(label))).toEqual(["Mark it for advancement"]);
});

describe("a guest that does not fit is named, and nothing of it is added", () => {
  const record = (changes) => (subsystem) => ({
    ...subsystem,
    procedures: [subsystem.procedures[0], { ...subsystem.procedures[1], ...changes }],
  });

  test.each([
    ["an id of ours", (subsystem) => ({ ...subsystem, id: "carousing" }), "“carousing” must begin with “smugglers_”"],
    ["a procedure of ours", withPlay({ id: "night" }), "“night” must begin with"],
    [
      "a flag of ours",
      record({ schema: v.object({ relationships: v.optional(v.number()) }) }),
      "“relationships” must begin",
    ],
    ["a macro of ours", (subsystem) => ({ ...subsystem, acts: { split: () => [] } }), "“split” must begin"],
    ["an id twice", record({ id: RUN }), "“smugglers_run” is taken already"],
    ["a place in one of ours", record({ subsystem: "duel" }), "belongs to another subsystem"],
    ["a record with no defaults", record({ schema: v.object({ smugglers_crates: v.number() }) }), "needs a default"],
    ["a misspelt key", (subsystem) => ({ ...subsystem, shortcut: [] }), "“shortcut” is missing"],
    ["no chronicle", withPlay({ chronicle: undefined }), "“procedures.0.chronicle” is missing"],
    ["nothing at all", () => undefined, "“subsystem” is missing"],
  ])("%s", (_, alter, words) => {
    const before = table.catalog.listings;
    expect(say(attempt(() => addExample(table.catalog, alter)).problem)).toContain(words);
    expect(table.catalog.listings).toBe(before);
  });

  test("the same one again", () => {
    addExample(table.catalog);
    expect(say(attempt(() => addExample(table.catalog)).problem)).toContain("is taken already");
  });
});

describe("a guest that throws is named, and harms nothing", () => {
  test("in a move, which changes nothing", async () => {
    const make = async ({ state }) => ((state.noise = 99), boom());
    const reports = addExample(table.catalog, (subsystem) =>
      withPlay({ moves: { carry: { ...subsystem.procedures[0].moves.carry, make } } })(subsystem),
    );
    const at = await table.start(gm, RUN, { runners: [asa] });
    const before = table.snapshot();
    expect(await refusal(table.move(ann, at, "carry"))).toBe("core.guest.failed");
    expect([table.snapshot(), reports]).toEqual([before, ["The module “smugglers” failed: boom"]]);
  });

  test("in a view, or where others ask it in passing", async () => {
    addExample(table.catalog, (subsystem) => ({
      ...withPlay({ view: boom })(subsystem),
      departed: boom,
      followUps: { drunk: boom },
    }));
    const [run, night] = [
      await table.start(gm, RUN, { runners: [asa] }),
      await table.start(gm, "night", { revellers: [asa] }),
    ];
    expect([say(table.panel(gm, run).problem), table.panel(gm, night).problem]).toEqual([
      "The module “smugglers” failed: boom",
      undefined,
    ]);
    expect(partyOf(table)).toHaveLength(2);
  });

  test("while the referee tidies, which still replaces another play's card", async () => {
    let isBroken = false;
    addExample(table.catalog, (subsystem) =>
      withPlay({ title: (scope) => (isBroken ? boom() : subsystem.procedures[0].title(scope)) })(subsystem),
    );
    await table.start(gm, RUN, { runners: [asa] });
    await table.start(gm, "night", { revellers: [asa] });
    [table.posts, isBroken] = [[], true];
    expect([await refusal(table.tidy()), table.posts.map(({ card }) => card.procedure)]).toEqual([
      "core.guest.failed",
      ["night"],
    ]);
  });
});

test("a guest that is disabled in mid-play is named, and its data waits for it, secrets and all", async () => {
  const plans = defineRecord({
    id: "smugglers_plans",
    subsystem: RUN,
    home: "world",
    format: 1,
    schema: v.object({ smugglers_plan: v.optional(v.string()) }),
    secrets: { smugglers_plan: () => true },
    moves: {
      set: movesOf()({
        payload: v.object({}),
        may: () => true,
        make: ({ state }) => void (state.smugglers_plan = "By the weir"),
      }),
    },
    title: () => ({ key: `${RUN}.title` }),
  });
  addExample(table.catalog, (subsystem) => ({ ...subsystem, procedures: [...subsystem.procedures, plans] }));
  const at = await table.start(gm, RUN, { runners: [asa, bea] });
  await table.move(ann, at, "carry");
  await table.move(gm, "smugglers_plans@world", "set");

  const withGuest = table.catalog;
  const file = forExport(table, NO_LOCK, { scope: "all", book: table.stored("world"), entries: [], checks: [] });
  table.catalog = freshCatalog();
  const elsewhere = Object.assign(new Table(), { catalog: table.catalog });
  elsewhere.lock();
  await elsewhere.write("world", diff({}, forImport(elsewhere, file).book));
  expect(JSON.stringify(elsewhere.stored("world"))).not.toMatch(/weir|tesbox~~/);
  elsewhere.catalog = withGuest;
  expect(elsewhere.state("smugglers_plans@world")).toEqual({ smugglers_plan: "By the weir" });

  expect(say(attempt(() => table.load(at)).problem)).toContain("the module “smugglers”, which is not active");
  expect(changesIn(table, { uuid: bea, flags: { smugglers_crates: 1 } }).subsystems.map(say)).toEqual([
    "The records of the module “smugglers”",
  ]);
  await table.tidy();
  await table.move(gm, "calendar@world", "setMoon", { moon: "full" });
  expect(JSON.stringify(table.stored("world"))).not.toContain("weir");

  table.catalog = withGuest;
  await table.move(bob, at, "slip");
  expect([table.state(at).runners[0].crates, table.state("smugglers_plans@world")]).toEqual([
    1,
    { smugglers_plan: "By the weir" },
  ]);
});
