import { beforeEach, expect, test } from "vitest";
import { chanceToLead } from "../../src/subsystems/turbo-tag/checks";
import { combatOn } from "../support/combat.js";
import { render } from "../support/paint.js";
import { ann, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

let table, asa;
beforeEach(() => {
  table = new Table();
  const system = { spells: { spell1: { value: 2 }, spell2: { value: 2 }, spell3: { value: 1 } } };
  asa = table.addActor("Asa", {
    owner: ann,
    sheet: { system },
    facts: { damage: 8, armourClass: 14, attackBonus: 5, extraAttacks: 1 },
  });
});
const tag = (options, own, ...foes) =>
  combatOn(table, "tag", {
    ...options,
    fighters: [{ uuid: asa, ...own }, ...foes.map((foe) => ({ name: "Foe", ...foe }))],
  });
const totals = (combat) => combat.of("check").map((check) => check?.total);

test("the d6 explodes, and whoever fled first is not rolled for", async () => {
  const combat = await tag({}, { circumstance: 1 }, {}, {});
  await combat.move(gm, "choose", { subject: "f3", resolve: "flee" });
  await combat.move(gm, "roll", {}, [6, 6, 2, 3]);
  expect([totals(combat), combat.of("status")[2]]).toEqual([[15, 4, undefined], "fled"]);
});

test.each([
  [{ bonus: 1 }, {}, 1],
  [{ bonus: 0 }, {}, undefined],
  [{ bonus: 1 }, { circumstance: 1 }, undefined],
  [{ bonus: 0, circumstance: 1 }, {}, undefined],
])("downing a foe of %j with %j leaves a bonus of %s, which is remembered", async (foe, own, bonus) => {
  const combat = await tag({}, own, foe);
  await combat.move(gm, "roll", {}, [5, 1]);
  await combat.move(ann, "down", { subject: "f1", target: "f2" });
  expect((await tag({}, {}, {})).of("traits")[0].bonus).toBe(bonus);
});

test("fleeing in the countdown takes the turn, and is no escape from an equal", async () => {
  const combat = await tag({ npcsChoose: true }, {}, { bonus: 0 });
  await combat.move(ann, "choose", { subject: "f1", resolve: "fight" }, [3, 3, "f1"]);
  await combat.move(ann, "forgo", { subject: "f1", deed: "flee" });
  expect(combat.of("status")).toEqual(["down", "up"]);
});

test.each([
  ["ends the fight", [2, 5, "f1"], [6, 2], "Round 1 is rolled: Foe (6) and Asa (2)."],
  ["leaves it going", [4, 1], [4, 2], "Round 1 is rolled: Asa (4) and Foe (2)."],
])("the rolls of a round that %s stay on the card and in the log", async (_, dice, numbers, line) => {
  const combat = await tag({ npcsChoose: true }, {}, {});
  await combat.move(ann, "choose", { subject: "f1", resolve: "fight" }, dice);
  if (!combat.state().ending) await combat.move(ann, "forgo", { subject: "f1", deed: "other" });
  const card = table.panel(ann, combat.at);
  expect([card.view.ladder.map(({ number }) => number), card.log.map(say)]).toEqual([
    numbers,
    expect.arrayContaining([line]),
  ]);
  expect(render("card", card)).toMatch(/The rolls of round 1[^]*tes-ladder/);
});

test("a parley holds up the roll", async () => {
  const combat = await tag({ npcsChoose: true }, {}, {});
  await combat.move(ann, "choose", { subject: "f1", resolve: "parley" });
  expect([combat.state().isCounting, combat.view().resolve.parleys]).toEqual([false, ["Asa"]]);
});

test("5e reads the sheet, and three slots are spent from it for one round", async () => {
  const combat = await tag({ version: "5e" }, {}, { cr: 2 });
  expect(await refusal(combat.move(ann, "boost", { subject: "f1", boost: 3 }))).toBe("turbo-tag.refused.noBoost");
  await combat.move(ann, "boost", { subject: "f1", boost: 2 });
  await combat.move(gm, "roll", {}, [1, 20, 4]);
  expect([totals(combat), table.facts(asa).spellSlots, combat.of("boost")[0]]).toEqual([
    [1 + 8 + 9 * 4, 24 + 12],
    [1, 1],
    undefined,
  ]);
});

test("Exalted counts successes, with Excellency dice up to a cap that Charms raise", async () => {
  const combat = await tag(
    { version: "exalted" },
    { attribute: 1, ability: 1, excellency: 1, charms: 1 },
    { attribute: 1, ability: 0 },
  );
  expect(await refusal(combat.move(ann, "boost", { subject: "f1", boost: 3 }))).toBe("turbo-tag.refused.noBoost");
  await combat.move(ann, "boost", { subject: "f1", boost: 2 });
  await combat.move(gm, "roll", {}, [6, 7, 9, 10, 1]);
  expect(totals(combat)).toEqual([4, 0]);
});

test("the odds of leading", () => {
  // Two exploding d6 tie once in seven.
  expect(chanceToLead("mosaic", 0, [0])).toBeCloseTo(3 / 7, 6);
  expect(chanceToLead("exalted", 1, [0, 0])).toBeCloseTo(0.4, 9);
});

test("an NPC's earned bonus outlasts an edit", async () => {
  const combat = await tag({}, { bonus: 2 }, { bonus: 0 });
  await combat.move(gm, "roll", {}, [1, 5]);
  await combat.move(gm, "down", { subject: "f2", target: "f1" });
  await combat.move(gm, "setTraits", { subject: "f2", circumstance: 1 });
  expect(combat.of("traits")[1]).toEqual({ bonus: 1, circumstance: 1 });
});
