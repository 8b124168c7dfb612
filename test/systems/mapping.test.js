import { expect, test } from "vitest";
import { patched } from "../../src/engine/change";
import { SHEET } from "../../src/engine/moves/effect-kinds";
import { CAMPAIGN } from "../../src/engine/world";
import { editsFor, isCharacter, readFacts } from "../../src/systems";
import { pathsIn } from "../../src/systems/mapping";
import { gm, refusal, Table } from "../support/table.js";
import { actor, hitPoints, item, REST, written, XP } from "./support.js";

const MAPPING = "mapping@world";

test("scores, armour class, hit dice and Will can be mapped, each on its own", () => {
  const system = {
    abilities: { str: { value: 9 }, dex: { value: 12 } },
    brawn: "17",
    guard: 14,
    dice: "3d8+1",
    grit: "+2",
  };
  const paths = { str: "brawn", armourClass: "guard", hitDice: "dice", will: "grit" };
  expect(readFacts("dnd5e", actor("npc", system), paths)).toMatchObject({
    abilities: { str: 17, dex: 12 },
    armourClass: 14,
    hitDice: 3,
    will: 2,
  });
});

test("a path in any alphabet is written, and undone", async () => {
  const table = new Table();
  await table.move(gm, MAPPING, "map", { hp: "énergie._pv", maxHp: "énergie.максимум" });
  const uuid = table.addActor("Loup", { isCharacter: false, sheet: { system: { énergie: { _pv: 9, максимум: 9 } } } });
  table.facts = () => readFacts("other", table.liveActor(uuid), pathsIn(table));
  table.edits = (_, deed) => editsFor("other", table.liveActor(uuid), deed, pathsIn(table));
  await table.move(gm, "bloodied-rules@world", "split", { uuids: [uuid] });
  expect(table.flags(SHEET + uuid).system.énergie).toEqual({ _pv: 4, максимум: 4 });
  await table.undo("bloodied-rules@world");
  expect(table.flags(SHEET + uuid).system.énergie).toEqual({ _pv: 9, максимум: 9 });
});

test.each(["a.-=b", "==a", "__proto__.x", "a..b", "a b"])("%j could not be written, and is refused", async (hp) => {
  expect(await refusal(new Table().move(gm, MAPPING, "map", { hp }))).toBe("system.badPath");
});

test("a mapping of format 1 opens, and outranks the one that ships", async () => {
  const table = new Table();
  const paths = { hp: "abilities.STR", maxHp: "abilities.STR.max" };
  table.documents.get(CAMPAIGN).flags = { formats: { mapping: 1 }, paths };
  await table.move(gm, MAPPING, "map", { will: "armor" });
  const bear = actor("npc", {
    hp: { value: 6, max: 6 },
    armor: 1,
    abilities: { STR: { value: 11, max: 15 }, WIL: { value: 3 } },
  });
  expect(readFacts("cairn", bear, pathsIn(table))).toMatchObject({
    hp: 11,
    maxHp: 15,
    will: 1,
    abilities: { str: 15 },
  });
  expect([hitPoints(3, 7), REST].map((deed) => written("cairn", bear, deed, pathsIn(table)))).toEqual([
    [
      ["abilities.STR.max", 7],
      ["abilities.STR.value", 3],
    ],
    [["abilities.STR.value", 15]],
  ]);
});

test("where an actor lacks the GM's path, the system's own is read and written", () => {
  const [rat, paths] = [actor("creature", { health: { value: 2, max: 3 } }), { hp: "no.such" }];
  expect([readFacts("mausritter", rat, paths).hp, written("mausritter", rat, REST, paths)]).toEqual([
    2,
    [["health.value", 3]],
  ]);
});

test("an encumbered Cairn character has not fallen, and a deprived one gains nothing by rest", () => {
  const source = { hp: { value: 4, max: 6 } };
  const laden = actor("character", { hp: { value: 0, max: 6 } }, { source });
  expect([{}, { hp: "hp" }].map((paths) => readFacts("cairn", laden, paths).hp)).toEqual([4, 4]);
  expect([false, true].map((deprived) => written("cairn", actor("character", { ...source, deprived }), REST))).toEqual([
    [["hp.value", 6]],
    [],
  ]);
});

test("Dragonbane's monsters keep their maximum in its base, and Rest renews will and ends conditions", () => {
  const points = { value: 3, base: 12, max: 12 };
  expect(written("dragonbane", actor("monster", { hitPoints: points }), hitPoints(6, 6))).toEqual([
    ["hitPoints.base", 6],
    ["hitPoints.value", 6],
  ]);
  const conditions = { str: { value: true }, con: { value: false } };
  expect(
    written("dragonbane", actor("character", { hitPoints: points, willPoints: points, conditions }), REST),
  ).toEqual([
    ["hitPoints.value", 12],
    ["willPoints.value", 12],
    ["conditions.str.value", false],
  ]);
});

test("DCC's lost spells come back by level, and only characters earn XP", () => {
  const items = [1, 3].map((level) => item(`spell${level}`, "spell", { level, lost: true }));
  const [wizard, orc] = ["Player", "NPC"].map((type) => actor(type, { details: { xp: { value: 12 } } }, { items }));
  expect([written("dcc", wizard, REST), written("dcc", wizard, XP), written("dcc", orc, XP)]).toEqual([
    [["spell1 lost", false]],
    [["details.xp.value", 1012]],
    [],
  ]);
});

test("a player's hireling is no character, and a chest has no facts", () => {
  expect(["character", "hireling"].map((type) => isCharacter("mausritter", { type }, true))).toEqual([true, false]);
  expect(readFacts("mausritter", actor("storage", { health: { value: 0, max: 0 } }))).toEqual({});
});

test.each(["dnd5e", "pf2e", "shadowdark", "dcc"])("in %s, what an effect adds is never stored", (system) => {
  const type = { dnd5e: "character", pf2e: "character" }[system] ?? "Player";
  const source = { attributes: { hp: { value: 20, max: 20 } }, details: { xp: { value: 5 } }, level: { xp: 5 } };
  const raised = [
    ["attributes", "hp", "max"],
    ["details", "xp", "value"],
    ["level", "xp"],
  ];
  const live = actor(
    type,
    patched(
      source,
      raised.map((path) => ({ path, after: 24 })),
    ),
    { source },
  );
  const values = [hitPoints(12, 12), XP].flatMap((deed) => written(system, live, deed).map(([, value]) => value));
  expect([readFacts(system, live).maxHpBonus, values]).toEqual([4, [8, 12, 1005]]);
});
