import { expect, test } from "vitest";
import { editsFor, readFacts } from "../../src/systems";

const levels = (identifier, count) => ({ type: "class", name: identifier, system: { identifier, levels: count } });
const feat = (name, identifier = "") => ({ type: "feat", name, system: { identifier } });
const read = (items, system = {}, type = "character") => readFacts("dnd5e", { type, system, items });

test.each([
  ["a 2014 fighter 4", [levels("fighter", 4)], 0],
  ["a 2014 fighter 11", [levels("fighter", 11), feat("Extra Attack")], 2],
  ["a 2014 fighter 20", [levels("fighter", 20), feat("Extra Attack")], 3],
  ["a paladin 11", [levels("paladin", 11), feat("Extra Attack")], 1],
  [
    "a fighter 5 / ranger 6",
    [levels("fighter", 5), levels("ranger", 6), feat("Extra Attack"), feat("Extra Attack")],
    1,
  ],
  [
    "a 2024 fighter 20",
    [levels("fighter", 20), feat("Extra Attack"), feat("Two Extra Attacks"), feat("Three Extra Attacks")],
    3,
  ],
  ["a bladelock", [levels("warlock", 12), feat("Thirsting Blade"), feat("Renamed", "devouring-blade")], 2],
])("extra attacks of %s", (_, items, count) => expect(read(items).extraAttacks).toBe(count));

test("Cunning Action is matched exactly", () => {
  expect([feat("Gnome Cunning"), feat("Cunning Action")].map((item) => read([item]).cunningAction)).toEqual([
    false,
    true,
  ]);
});

test("a multiclass character adds levels, and a pact makes no cleric arcane", () => {
  expect(read([levels("cleric", 9), levels("warlock", 8)])).toMatchObject({
    level: 17,
    proficiencyBonus: 6,
    warlock: true,
    casterKind: "divine",
  });
  expect(read([levels("cleric", 9), levels("wizard", 8)]).casterKind).toBe("both");
});

test("prepared values win over what the stored ones would give", () => {
  const system = {
    abilities: { str: { value: 8, mod: 4 }, cha: { value: 9 } },
    attributes: { prof: 5 },
    details: { level: 7 },
    skills: { itm: { value: 2 } },
  };
  expect(read([levels("rogue", 1)], system)).toMatchObject({ strMod: 4, chaMod: -1, level: 7, intimidationBonus: 10 });
});

test("hit points are worked out from either shape of class advancement", () => {
  const gains = (value) => ({ type: "HitPoints", value });
  const fighter = {
    type: "class",
    name: "Fighter",
    system: { levels: 2, hitDice: "d10", advancement: [gains({ 1: "max", 2: "avg" })] },
  };
  const wizard = {
    type: "class",
    name: "Wizard",
    system: { levels: 1, hd: { denomination: "d6" }, advancement: { a: gains({ 1: 1 }) } },
  };
  const system = {
    abilities: { con: { value: 8 } },
    attributes: { hp: { max: null, bonuses: { level: "1", overall: "" } } },
  };
  expect(read([fighter, wizard], system).maxHp).toBe(9 + 5 + 1 + 3);
});

test("half proficiency is not proficiency", () => {
  expect(read([levels("bard", 9)], { skills: { itm: { value: 0.5 } } })).toMatchObject({
    intimidationMultiplier: 0.5,
    intimidationBonus: 0,
  });
});

test.each([
  null,
  "x",
  { abilities: { cha: { value: "high", mod: NaN } }, details: { cr: null }, skills: { itm: { value: 1 } } },
])("what is missing from %j stays missing", (system) => {
  const { chaMod, proficiencyBonus, intimidationBonus, cr } = read([], system, "npc");
  expect([chaMod, proficiencyBonus, intimidationBonus, cr]).toEqual(Array(4).fill(undefined));
});

test("a vehicle, and any actor of another system, has no facts", () => {
  const actor = { type: "character", system: { abilities: { str: { value: 18 } } }, items: [] };
  expect([readFacts("other", actor), readFacts("dnd5e", { ...actor, type: "vehicle" })]).toEqual([{}, {}]);
});

const gear = (type, kind, more) => ({ type, name: kind, system: { equipped: true, type: { value: kind }, ...more } });

test.each([
  ["nothing but fists", [{ ...gear("weapon", "natural"), name: "Unarmed Strike" }], 0],
  ["a sword in the pack", [gear("weapon", "martialM", { equipped: false })], 0],
  ["a spell", [{ type: "spell", name: "Light", system: {} }], 1],
  ["a chair leg", [gear("weapon", "improv")], 1],
  ["martial arts", [levels("monk", 1)], 2],
  ["a flame tongue, live", [gear("weapon", "martialM", { properties: new Set(["mgc"]) })], 3],
  ["a +2 sword, stored", [gear("weapon", "martialM", { magicalBonus: "2", properties: ["mgc"] })], 4],
])("armed with %s", (_, items, worth) => expect(read(items).weapon).toBe(worth));

test("armour, size and condition", () => {
  const system = { traits: { size: "huge" }, attributes: { exhaustion: 1, hp: { value: 3, max: 9 } } };
  const actor = {
    type: "npc",
    system,
    items: [gear("equipment", "medium"), gear("equipment", "shield")],
    statuses: ["poisoned"],
  };
  expect(readFacts("dnd5e", actor)).toMatchObject({
    armour: "light",
    shield: true,
    bulk: 2,
    isSick: true,
    isTired: true,
    isInjured: true,
  });
});

test("the best attack is read from weapons and cantrips, and slots are spent pact first", () => {
  const weapon = (name, system) => ({
    type: "weapon",
    name,
    system: { equipped: true, damage: { base: { number: 1, denomination: 8 } }, ...system },
  });
  const bolt = {
    type: "spell",
    name: "Bolt",
    system: { level: 0, activities: { a: { type: "attack", damage: { parts: [{ number: 1, denomination: 10 }] } } } },
  };
  const system = {
    abilities: { str: { value: 8 }, dex: { value: 16 }, cha: { value: 18 } },
    attributes: { spellcasting: "cha" },
    spells: { pact: { value: 1, level: 2 }, spell1: { value: 1 }, spell2: { value: 2 } },
  };
  const actor = (...items) => ({ type: "character", system, items: [levels("warlock", 5), ...items] });
  const attacks = [
    [weapon("Club")],
    [weapon("Rapier", { properties: ["fin"], magicalBonus: 1 })],
    [weapon("Club"), bolt],
  ].map((items) => {
    const { attackBonus, damage } = readFacts("dnd5e", actor(...items));
    return [attackBonus, damage];
  });
  expect([attacks, readFacts("dnd5e", actor()).spellSlots]).toEqual([
    [
      [2, 3],
      [7, 8],
      [7, 11],
    ],
    [1, 2, 2, 2],
  ]);
  expect(editsFor("dnd5e", actor(), { kind: "spend", slots: [2, 2] })).toEqual([
    { path: "spells.pact.value", value: 0 },
    { path: "spells.spell2.value", value: 1 },
  ]);
});
