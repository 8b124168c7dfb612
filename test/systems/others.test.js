import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { isCharacter, readFacts, registerSystem } from "../../src/systems";
import { tidyPath } from "../../src/systems/mapping";
import { MAPPINGS } from "../../src/systems/mappings";
import { item, REST, written, XP } from "./support.js";

const renew = (tradition, level) => ({ kind: "renew", tradition, level });

describe("pf2e", () => {
  const spent = { max: 1, value: 0, prepared: [{ id: "s", expended: true }] };
  const entry = (id, tradition, prepared) =>
    item(id, "spellcastingEntry", {
      tradition: { value: tradition },
      prepared: { value: prepared },
      slots: { slot2: spent, slot3: spent, slot4: spent },
    });
  const druid = {
    type: "character",
    system: {
      abilities: { cha: { mod: 2 } },
      details: { level: { value: 7 }, xp: { value: 300 } },
      attributes: { hp: { value: 5, max: 80 } },
    },
    live: { level: 7, skills: { stealth: { mod: 11 }, intimidation: { rank: 2, mod: 13 } }, perception: { mod: 15 } },
    items: [
      item("Druid", "class", {}),
      entry("primal", "primal", "prepared"),
      entry("occult", "occult", "spontaneous"),
    ],
  };

  test("a character has modifiers, and a score is the lowest that would give one", () => {
    expect(readFacts("pf2e", druid)).toMatchObject({
      level: 7,
      chaMod: 2,
      intimidationBonus: 4,
      stealth: 11,
      investigation: 15,
      casterKind: "both",
      classes: ["druid"],
      isInjured: true,
    });
    expect(readFacts("pf2e", druid).abilities).toEqual({ cha: 14 });
  });

  test("a weak NPC's level is the live one, and mental immunity is immunity to fear", () => {
    const system = {
      details: { level: { value: 0 } },
      attributes: { immunities: [{ type: "mental" }] },
      saves: { will: { value: 4 } },
    };
    const items = [item("Frightened", "condition", { value: { value: 2 } })];
    expect(readFacts("pf2e", { type: "npc", system, items, live: { level: -1 } })).toMatchObject({
      level: -1,
      isFearless: true,
      frightened: 2,
      will: 4,
    });
  });

  test("a live NPC is trained only in the skills that it stores", () => {
    const npc = (stored) => ({
      type: "npc",
      system: { skills: { intimidation: { base: 0, ...stored.intimidation } } },
      source: { skills: stored },
      live: { skills: { intimidation: { rank: null } } },
      items: [],
    });
    const bonuses = [{}, { intimidation: { base: 9 } }].map((each) => readFacts("pf2e", npc(each)).intimidationBonus);
    expect(bonuses).toEqual([0, 2]);
  });

  test("focus and innate spells make no caster", () => {
    const kinds = ["focus", "innate", "spontaneous"].map(
      (way) => readFacts("pf2e", { ...druid, items: [entry("e", "divine", way)] }).casterKind,
    );
    expect(kinds).toEqual(["none", "none", "divine"]);
  });

  test("Rest recharges wands, and leaves wounds that cannot be healed", () => {
    const used = (category) => item(category, "consumable", { category, uses: { value: 0, max: 1 } });
    const system = { attributes: { hp: { value: 5, max: 80, unrecoverable: 20 } } };
    expect(written("pf2e", { ...druid, system, items: [used("wand"), used("potion")] }, REST)).toEqual([
      ["attributes.hp.value", 60],
      ["wand uses.value", 1],
    ]);
  });

  test("each tradition renews its own entries", () => {
    const fresh = [{ id: "s", expended: false }];
    expect(written("pf2e", druid, renew("divine", 3))).toEqual([
      ["primal slots.slot2.prepared", fresh],
      ["primal slots.slot3.prepared", fresh],
    ]);
    expect(written("pf2e", druid, REST)).toEqual([
      ["attributes.hp.value", 80],
      ["primal slots.slot2.prepared", fresh],
      ["occult slots.slot2.value", 1],
    ]);
  });
});

describe.each(["ose", "ose-dev"])("%s", (id) => {
  const elf = {
    type: "character",
    system: {
      details: { level: "4", class: "Elf", xp: { value: 100, bonus: 5 } },
      scores: { str: { value: "5" }, cha: { value: 16 }, dex: { value: 0 } },
      saves: { spell: { value: 0 }, death: { value: 12 } },
      hp: { value: 2, max: 9, hd: "1d6" },
      ac: { value: 5 },
    },
    items: [
      item("web", "spell", { lvl: 2, cast: 0, memorized: 1 }),
      item("fly", "spell", { lvl: 3, cast: 0, memorized: 1 }),
    ],
  };

  test("numbers are coerced, 0 is unset, and poison is the save against death", () => {
    expect(readFacts(id, elf)).toMatchObject({
      level: 4,
      strMod: -2,
      chaMod: 2,
      stealth: undefined,
      saveSpell: undefined,
      savePoison: 12,
      armourClass: 14,
      casterKind: "arcane",
    });
  });

  test("hit dice are counted, never added up", () => {
    const dice = (hd) =>
      readFacts(id, { type: "monster", system: { hp: { hd }, details: { xp: 50 } }, items: [] }).hitDice;
    expect(["3d8+1", "3+1", "1d4", "1/2", "d8", "10d8", "1d8-1", "lots"].map(dice)).toEqual([
      3,
      3,
      0.5,
      0.5,
      1,
      10,
      1,
      undefined,
    ]);
  });

  test("a die may be halved, and a single hit point is no whole die", () => {
    const dice = ([hd, max]) => readFacts(id, { type: "monster", system: { hp: { hd, max } }, items: [] }).hitDice;
    expect([["1d8/2"], ["1d8 / 2"], ["½"], ["1", 1], ["1", 5]].map(dice)).toEqual([0.5, 0.5, 0.5, 0.5, 1]);
  });

  test("a weapon's bonus is magic in a character's hand alone", () => {
    const items = [item("w", "weapon", { bonus: 2, equipped: true })];
    expect(["character", "monster"].map((type) => readFacts(id, { type, system: {}, items }).weapon)).toEqual([4, 2]);
  });

  test("Rest gives back memorised spells of two levels, and XP has its bonus", () => {
    expect([...written(id, elf, REST), ...written(id, elf, XP)]).toEqual([
      ["hp.value", 9],
      ["web cast", 1],
      ["details.xp.value", 1150],
    ]);
  });
});

test("Shadowdark clamps modifiers, has level 0, and loses spells instead of slots", () => {
  const priest = {
    type: "Player",
    system: {
      level: { value: 0, xp: 1 },
      abilities: { str: { value: 22 }, cha: { base: 7 } },
      spellcasting: { classes: ["priest"] },
      patron: null,
    },
    items: [item("light", "Spell", { tier: 1, lost: true }), item("command", "Spell", { tier: 3, lost: true })],
  };
  expect(readFacts("shadowdark", priest)).toMatchObject({
    level: 0,
    strMod: 4,
    chaMod: -2,
    casterKind: "divine",
    warlock: false,
  });
  expect([
    written("shadowdark", priest, REST).length,
    written("shadowdark", priest, renew("divine", 3)).length,
  ]).toEqual([1, 2]);
  expect(["Player", "NPC", "Light"].map((type) => isCharacter("shadowdark", { type }, true))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ["a ring", { ac: { attribute: "dex", base: 0, modifier: 0 } }, "none", false],
  ["warding bracers", { ac: { attribute: "dex", base: 0, modifier: 1 } }, "none", false],
  ["a warding robe", { ac: { attribute: "dex", base: 15 }, slots: { slots_used: 1 } }, "none", false],
  ["leather", { ac: { base: 11 }, slots: { slots_used: 1 } }, "light", false],
  ["mail", { ac: { base: 13 }, slots: { slots_used: 2 } }, "heavy", false],
  ["mithral mail", { ac: { base: 13 }, baseArmor: "chainmail", slots: { slots_used: 1 } }, "heavy", false],
  [
    "a buckler",
    { ac: { modifier: 1 }, properties: ["Compendium.shadowdark.properties.Item.61gM0DuJQwLbIBwu"] },
    "none",
    true,
  ],
  ["a shield without the property", { ac: { attribute: "", base: null, modifier: 2 } }, "none", true],
])("Shadowdark's Armor item: %s", (_, system, armour, shield) => {
  const items = [item("a", "Armor", { ...system, equipped: true })];
  expect(readFacts("shadowdark", { type: "Player", system: {}, items })).toMatchObject({ armour, shield });
});

test("Shadowdark's Rest gives a wand its spells back, unless it is broken", () => {
  const wand = (id, broken, lost) => item(id, "Wand", { broken, spells: [{ uuid: "Item.a", lost }] });
  const items = [wand("lost", false, true), wand("broken", true, true), wand("unused", false, false)];
  expect(written("shadowdark", { type: "Player", system: {}, items }, REST)).toEqual([
    ["lost spells", [{ uuid: "Item.a", lost: false }]],
  ]);
});

test("the GM's paths read text and wrapped numbers, outrank a reader, and take writes", () => {
  const actor = {
    type: "character",
    system: {
      health: { value: 2, max: 10 },
      attributes: { lvl: { value: "3" }, pact: { value: true }, xp: { value: "x" } },
    },
    items: [],
  };
  const paths = {
    level: "attributes.lvl",
    hp: "health",
    maxHp: "health.max",
    warlock: "attributes.pact",
    xp: "attributes.xp",
    stealth: "no.such",
  };
  expect(readFacts("worldbuilding", actor, paths)).toEqual({
    level: 3,
    hp: 2,
    maxHp: 10,
    warlock: true,
    isInjured: true,
  });
  expect([readFacts("dnd5e", actor, paths).level, written("worldbuilding", actor, REST, paths)]).toEqual([
    3,
    [["health.value", 10]],
  ]);
  expect(new Set(["@a.b", "system.a.b", "actor.system.a.b", " data.a.b ", '"a.b"'].map(tidyPath))).toEqual(
    new Set(["a.b"]),
  );
});

test("a registered system is checked, and its faults cost only its facts", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const actor = (live) => ({ type: "hero", system: {}, items: [], live });
  registerSystem("guest", {
    read: ({ rank }) => ({ level: rank, chaMod: NaN, warlock: "yes" }),
    write: () => [
      { path: "system.grit", value: 3 },
      { path: "-=x", value: 1 },
    ],
  });
  expect([
    readFacts("guest", actor({ rank: 2 })),
    readFacts("guest", actor()),
    written("guest", actor({}), REST),
  ]).toEqual([{ level: 2 }, {}, [["grit", 3]]]);
  expect(warn).toHaveBeenCalledOnce();
  expect(() => registerSystem("guest", { reed() {} })).toThrow("core.input.field");
});

test("whatever a system has moved, there is no NaN and no exception", () => {
  const key = fc.constantFrom(
    ..."value max mod level details attributes hp abilities scores cha spells spell1 uses recovery slots slot1 prepared class xp hd".split(
      " ",
    ),
  );
  const system = fc.object({ key, maxDepth: 3 });
  const items = fc.array(
    fc.record({
      id: fc.constant("i"),
      name: fc.string(),
      system,
      type: fc.constantFrom("class", "spell", "Spell", "spellcastingEntry", "weapon", "Armor"),
    }),
    { maxLength: 3 },
  );
  const actors = fc.record({ type: fc.constantFrom("character", "npc", "Player", "monster"), system, items });
  const property = fc.property(
    fc.constantFrom("dnd5e", "pf2e", "ose", "shadowdark", ...Object.keys(MAPPINGS)),
    actors,
    (id, actor) => {
      const values = [
        ...Object.values(readFacts(id, actor)),
        ...[REST, XP].flatMap((deed) => written(id, actor, deed).flat()),
      ];
      expect(values).not.toContain(NaN);
    },
  );
  fc.assert(property, { seed: 2026, numRuns: 300 });
});
