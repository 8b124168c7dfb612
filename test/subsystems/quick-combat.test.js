import { beforeEach, expect, test } from "vitest";
import { capability, rollInjury } from "../../src/subsystems/quick-combat/rules";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

let table, asa, bea;
beforeEach(() => {
  table = new Table();
  asa = table.addActor("Asa", { owner: ann, facts: { isInjured: true, weapon: 3, isWarrior: true } });
  bea = table.addActor("Bea", { owner: bob });
});

const begin = (options, foe = "Goblin") =>
  table.start(gm, "fight", {
    combatants: [
      { uuid: asa, side: "attackers" },
      { uuid: bea, side: "attackers" },
      ...[1, 2, 3].map((copy) => ({ name: `${foe} ${copy}` })),
    ],
    ...options,
  });
const choose = (at, ...morales) =>
  table.choose(at, Object.fromEntries(morales.map((morale, index) => [`seat${index}`, { morale }])));
const first = (at) => table.state(at).combatants.seat0;
const outcomes = (at) =>
  Object.values(table.state(at).combatants).map(({ outcome }) => `${outcome.fate} ${outcome.wound}`);
const UNHURT = [6, 6];

/** Outnumbered: Asa flees with a mortal wound and 9 days left, and Bea dies. */
async function rout(options) {
  const at = await begin(options);
  table.script = [1, [6, 6], [6, 1], 9, [1, 1], UNHURT, UNHURT, UNHURT].flat();
  await choose(at, 7, 7, 1, 1, 1);
  return at;
}

test("a finished fight keeps the wording that its tables had, and one of format 4 still opens", async () => {
  const reword = (text) => {
    const rows = [1, 2, 3, 4, 5, 6].map((to) => ({ to, text: to === 6 ? text : "" }));
    return table.move(gm, "injury-table@world", "edit", { rows });
  };
  const at = await rout();
  const wound = () => table.panel(ann, at).view.sides[0].combatants[0].outcome.wound;
  await table.write(at.split("@")[1], [{ path: ["formats", "fight"], after: 4 }]);
  await reword("Gut wound");
  expect(wound()).toBe("Gut wound");
  await table.move(gm, at, "finish");
  await reword("Lost nose");
  expect(wound()).toBe("Gut wound");
});

test("capability comes from equipment and condition, and only its owner or the GM corrects it", async () => {
  const at = await begin();
  expect(capability(first(at)).total).toBe(2 + 3 + 1);
  expect(await refusal(table.move(bob, at, "setTraits", { subject: "seat0", mounted: true }))).toBe(
    "core.refused.notNow",
  );
  await table.move(ann, at, "setTraits", { subject: "seat0", mounted: true, bulk: 2 });
  expect(capability(first(at)).total).toBe(9);
});

test("a side of nobody is refused", async () =>
  expect(await refusal(begin({ combatants: [{ name: "Alone" }] }))).toBe("quick-combat.refused.oneSided"));

test("those who flee roll for injury too, and the days left are the GM's alone", async () => {
  const at = await rout();
  expect(outcomes(at)).toEqual(["fled mortal", "dead none", ...Array(3).fill("stands none")]);
  const days = (user) => table.panel(user, at).view.sides[0].combatants[0].outcome.days?.value;
  expect([days(gm), days(ann)]).toEqual([9, undefined]);
  await table.move(gm, at, "finish");
  expect(JSON.stringify([[...table.chronicles.values()], table.panel(ann, at).log])).not.toMatch(/days|\b9\b/i);
});

test("with no escape, those who would flee are captured", async () =>
  expect(first(await rout({ cornered: true })).outcome.fate).toBe("captured"));

test.each([
  ["Forest", "goblins", 5],
  ["forests", "Orc", 3],
  ["Marsh", "Orc", 1],
  ["", "Goblin", 3],
])("after a rout by goblins in a forest, a fight on %j against %s is worth %i more", async (terrain, foe, more) => {
  await table.move(gm, await rout({ terrain: "Forest" }), "finish");
  expect(capability(first(await begin({ terrain }, foe))).total).toBe(6 + more);
  expect(table.flags(bea).battles).toBeUndefined();
});

test("an actor remembers what its game system does not say, and a monster its capability", async () => {
  const ogre = table.addActor("Ogre", { isCharacter: false });
  const combatants = [
    { uuid: asa, side: "attackers", override: 20 },
    { uuid: ogre, override: 9 },
  ];
  const at = await begin({ combatants });
  await table.move(ann, at, "setTraits", { subject: "seat0", killer: true, weapon: 0, rested: false });
  table.script = [5, ...UNHURT, ...UNHURT, ...UNHURT];
  await choose(at, 1, 1);
  await table.move(gm, at, "finish");
  const next = table.state(await begin({ combatants: [{ uuid: asa, side: "attackers" }, { uuid: ogre }] }));
  expect(Object.values(next.combatants).map((each) => capability(each).total)).toEqual([7, 9]);
});

test.each([
  [{}, [2, 3, 2, 4], "maimed"],
  [{ armour: "light" }, [3, 2], "turned"],
  [{ armour: "heavy" }, [3], "shattered"],
  [{ shield: true }, [3], "shattered"],
  [{}, [5], "grievous"],
])("with %j, the chart's dice %j give %s", async (traits, [red, ...rerolls], wound) => {
  table.script = [red, 1, ...rerolls];
  expect(await rollInjury({ traits, morale: 12 }, false, table.dice)).toMatchObject({
    wound,
    chart: [red, ...rerolls],
  });
});

test("the GM spares the dead, who then roll for injury, and overrules who lost", async () => {
  const at = await rout();
  table.script = [1, 1];
  await table.move(gm, at, "rule", { subject: "seat1", fate: "feigned" });
  expect(outcomes(at)[1]).toBe("feigned scratch");
  table.script = [...UNHURT, ...UNHURT];
  await table.move(gm, at, "setLosers", { losers: [] });
  expect([new Set(outcomes(at)), table.state(at).secrets.daysLeft, table.state(at).verdict.byGm]).toEqual([
    new Set(["stands none"]),
    {},
    true,
  ]);
});

test("being captured is a consequence, beside a wound", async () => {
  const at = await rout({ cornered: true });
  await table.move(gm, at, "finish");
  const all = Object.values(table.state(`consequences@${asa}`).consequences);
  expect(all.map(({ kind, text }) => [kind, say(text)]).sort()).toEqual([
    ["trouble", "captured"],
    ["wound", expect.any(String)],
  ]);
});

test("the card gives the chances that morale decides the fight and that both sides lose, on the die of the conditions", async () => {
  const { odds } = table.panel(ann, await begin({ die: 8 })).view;
  expect(odds.map(({ ways, outOf }) => [ways, outOf])).toEqual([
    [2, 8],
    [3, 8],
  ]);
});
