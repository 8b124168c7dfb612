import { beforeEach, expect, test } from "vitest";
import { bloodied } from "../../src/subsystems/bloodied";
import { ann, gm, refusal, Table } from "../support/table.js";

const RULES = "bloodied-rules@world";
let table, ogre, at;
const hp = () => table.flags(`Sheet.${ogre}`).system.attributes.hp;
const split = (uuid = ogre) => table.move(gm, RULES, "split", { uuids: [uuid] });

beforeEach(() => {
  table = new Table();
  ogre = table.addActor("Ogre", {
    isCharacter: false,
    sheet: { system: { attributes: { hp: { value: 35, max: 35 } } } },
    facts: { hitDice: 7 },
  });
  at = `tracks@${ogre}`;
});

test("any player rolls the second track once the first is empty, and spare damage carries over", async () => {
  await split();
  expect([hp(), await refusal(table.move(ann, at, "roll"))]).toEqual([{ value: 17, max: 17 }, "core.refused.notNow"]);
  hp().value = 0;
  table.flags(ogre).spareDamage = 4;
  expect([table.panel(ann, at).view.odds.ways, await refusal(table.move(ann, at, "roll", { override: 1 }))]).toEqual([
    4,
    "core.refused.gmOnly",
  ]);
  table.script = [30];
  await table.move(ann, at, "roll");
  expect(hp()).toEqual({ value: 26, max: 47 });
  hp().value = 0;
  expect(await refusal(table.move(ann, at, "roll"))).toBe("core.refused.notNow");
  await table.move(gm, RULES, "restore", { uuids: [ogre] });
  expect([hp(), table.state(at).bloodied]).toEqual([{ value: 35, max: 35 }, null]);
});

test("from hit dice, with earlier wounds kept; a second split changes nothing", async () => {
  await table.move(gm, RULES, "set", { basis: "hitDice" });
  hp().value = 30;
  await split();
  await split();
  expect([hp(), table.state(at).bloodied]).toMatchObject([
    { value: 9, max: 14 },
    { faces: 4, times: 7, original: { value: 30, max: 35 } },
  ]);
});

test("a character, or a sheet with no hit points, is refused by name", async () => {
  const others = [table.addActor("Asa"), table.addActor("Mist", { isCharacter: false })];
  expect(await Promise.all(others.map((uuid) => refusal(split(uuid))))).toEqual([
    "bloodied.refused.notNpc",
    "bloodied.refused.noHitPoints",
  ]);
});

test("only the GM overrules recorded spare damage, and a certain kill asks nobody", async () => {
  await split();
  hp().value = 0;
  const reflexAt = (spareDamage) => {
    table.flags(ogre).spareDamage = spareDamage;
    return bloodied.reflex({ world: table, user: gm }, ogre, "changed").move;
  };
  expect([reflexAt(35), reflexAt(34)]).toEqual(["roll", "call"]);
  expect(await refusal(table.move(ann, at, "roll", { spare: 999 }))).toBe("core.refused.gmOnly");
});

test("creatures of one name are numbered", async () => {
  const twin = table.addActor("Twin", { isCharacter: false, sheet: { system: { attributes: { hp: { ...hp() } } } } });
  Object.assign(table.actor(twin), { name: "Ogre", token: { base: ogre } });
  await table.move(gm, RULES, "split", { uuids: [ogre, twin] });
  expect([ogre, twin].map((uuid) => table.flags(uuid).bloodied.name)).toEqual(["Ogre", "Ogre 2"]);
});

test("the card's advice follows the sheet, and a restored creature's card still names it", async () => {
  const advice = () => table.panel(ann, at).teaching.advice.key;
  await split();
  expect(advice()).toBe("bloodied.advice.first");
  hp().value = 0;
  expect(advice()).toBe("bloodied.advice.roll");
  table.script = [30];
  await table.move(ann, at, "roll");
  expect(advice()).toBe("bloodied.advice.second");
  await table.move(gm, RULES, "restore", { uuids: [ogre] });
  expect([advice(), table.panel(ann, at).view.name]).toEqual(["bloodied.advice.whole", "Ogre"]);
});
