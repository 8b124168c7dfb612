import type { Mapping } from "./mapped-system";

/** By the system's id. `docs/systems.md` names the versions that these were read from. */
export const MAPPINGS: Record<string, Mapping> = {
  cairn: {
    characters: ["character"],
    npcs: ["npc"],
    paths: {
      // An ability's `value` is what wounds have left of it.
      all: {
        hp: "hp.value",
        maxHp: "hp.max",
        str: "abilities.STR.max",
        dex: "abilities.DEX.max",
        wis: "abilities.WIL.max",
      },
    },
    // While encumbered or panicked.
    hidesHitPoints: true,
    willUnder: "abilities.WIL.value",
    rest: { unless: "deprived" },
    gear: { types: ["item", "weapon", "armor", "spellbook", "object"], sizeIf: { bulky: 2, weightless: 0 } },
    newcomer: {
      scores: {
        "abilities.STR.value": "str",
        "abilities.STR.max": "str",
        "abilities.DEX.value": "dex",
        "abilities.DEX.max": "dex",
        "abilities.WIL.value": "wis",
        "abilities.WIL.max": "wis",
      },
      story: ["biography"],
    },
  },

  morkborg: {
    characters: ["character"],
    npcs: ["creature", "follower"],
    paths: {
      all: { hp: "hp.value", maxHp: "hp.max" },
      // Its abilities are modifiers, and those of creatures are never filled in.
      characters: {
        strMod: "abilities.strength.value",
        wisMod: "abilities.presence.value",
        chaMod: "abilities.presence.value",
        will: "abilities.presence.value",
        stealth: "abilities.agility.value",
        investigation: "abilities.presence.value",
      },
    },
    fearless: { path: "morale", ratings: [0, 12] },
    gear: {
      types: ["ammo", "armor", "container", "misc", "scroll", "shield", "weapon"],
      size: ["carryWeight"],
      leftBehindIf: { carried: false },
    },
    newcomer: { story: ["description"] },
  },

  dcc: {
    characters: ["Player"],
    npcs: ["NPC"],
    paths: {
      all: {
        hp: "attributes.hp.value",
        maxHp: "attributes.hp.max",
        armourClass: "attributes.ac.value",
        will: "saves.wil.value",
      },
      characters: {
        level: "details.level.value",
        xp: "details.xp.value",
        // `attributes.hitDice` is the one die of their class.
        hitDice: "details.level.value",
        str: "abilities.str.max",
        dex: "abilities.agl.max",
        con: "abilities.sta.max",
        int: "abilities.int.max",
        cha: "abilities.per.max",
        strMod: "abilities.str.mod",
        intMod: "abilities.int.mod",
        wisMod: "abilities.per.mod",
        chaMod: "abilities.per.mod",
        stealth: "abilities.agl.mod",
        investigation: "abilities.int.mod",
        attackBonus: "details.attackHitBonus.melee.value",
      },
      npcs: { hitDice: "attributes.hitDice.value" },
    },
    secondLevel: 40,
    spells: { type: "spell", level: "level", lost: "lost" },
    newcomer: {
      scores: {
        "abilities.str.value": "str",
        "abilities.str.max": "str",
        "abilities.agl.value": "dex",
        "abilities.agl.max": "dex",
        "abilities.sta.value": "con",
        "abilities.sta.max": "con",
        "abilities.int.value": "int",
        "abilities.int.max": "int",
        "abilities.per.value": "cha",
        "abilities.per.max": "cha",
      },
      story: ["details.notes.value"],
      values: { "details.level.value": 1 },
    },
  },

  dragonbane: {
    characters: ["character"],
    npcs: ["npc", "monster"],
    paths: {
      all: { hp: "hitPoints.value" },
      characters: {
        maxHp: "hitPoints.max",
        str: "attributes.str.base",
        dex: "attributes.agl.base",
        con: "attributes.con.base",
        int: "attributes.int.base",
        wis: "attributes.wil.base",
        cha: "attributes.cha.base",
      },
      // It overwrites their `max` with this.
      npcs: { maxHp: "hitPoints.base" },
    },
    willUnder: "attributes.wil.value",
    rest: {
      refills: { "willPoints.value": "willPoints.max" },
      clears: ["str", "con", "agl", "int", "wil", "cha"].map((attribute) => `conditions.${attribute}.value`),
    },
    gear: {
      types: ["item", "material", "weapon", "armor", "helmet"],
      size: ["weight"],
      leftBehindIf: { storage: true },
    },
    newcomer: {
      scores: {
        "attributes.str.base": "str",
        "attributes.agl.base": "dex",
        "attributes.con.base": "con",
        "attributes.int.base": "int",
        "attributes.wil.base": "wis",
        "attributes.cha.base": "cha",
        "hitPoints.value": "con",
        "willPoints.value": "wis",
      },
      story: ["notes"],
      // It fills this in only for an actor that comes with no data at all.
      values: { age: "adult" },
    },
  },

  // Where there are two paths, the first is that of version 2 and the second that of version 1.
  wwn: {
    characters: ["character", "pc"],
    npcs: ["monster", "npc"],
    paths: {
      all: {
        hp: "hp.value",
        maxHp: "hp.max",
        armourClass: ["combat.ac.melee.value", "combat.acManual.melee", "aac.value"],
        attackBonus: ["combat.ab", "thac0.bba"],
        saveSpell: "saves.mental.value",
        savePoison: "saves.physical.value",
      },
      characters: {
        level: "details.level",
        xp: "details.xp.value",
        hitDice: "details.level",
        str: ["abilities.str.value", "scores.str.value"],
        dex: ["abilities.dex.value", "scores.dex.value"],
        con: ["abilities.con.value", "scores.con.value"],
        int: ["abilities.int.value", "scores.int.value"],
        wis: ["abilities.wis.value", "scores.wis.value"],
        cha: ["abilities.cha.value", "scores.cha.value"],
        strMod: ["abilities.str.mod", "scores.str.mod"],
        intMod: ["abilities.int.mod", "scores.int.mod"],
        wisMod: ["abilities.wis.mod", "scores.wis.mod"],
        chaMod: ["abilities.cha.mod", "scores.cha.mod"],
        stealth: ["abilities.dex.mod", "scores.dex.mod"],
        investigation: ["abilities.int.mod", "scores.int.mod"],
      },
      npcs: { hitDice: ["hd", "hp.hd"] },
    },
    fearless: { path: "details.morale", ratings: [12] },
    secondLevel: 3,
    gear: { types: ["item", "weapon", "armor", "ammo"], size: ["weight"] },
    newcomer: {
      scores: {
        "abilities.str.value": "str",
        "abilities.dex.value": "dex",
        "abilities.con.value": "con",
        "abilities.int.value": "int",
        "abilities.wis.value": "wis",
        "abilities.cha.value": "cha",
        "scores.str.value": "str",
        "scores.dex.value": "dex",
        "scores.con.value": "con",
        "scores.int.value": "int",
        "scores.wis.value": "wis",
        "scores.cha.value": "cha",
      },
      story: ["biography", "details.biography"],
    },
  },

  mausritter: {
    characters: ["character"],
    npcs: ["hireling", "creature"],
    paths: {
      all: {
        hp: "health.value",
        maxHp: "health.max",
        str: "stats.strength.max",
        dex: "stats.dexterity.max",
        wis: "stats.will.max",
      },
      characters: { level: "level.value", xp: "level.xp", hitDice: "level.value" },
    },
    willUnder: "stats.will.value",
    gear: { types: ["item", "weapon", "armor", "storage", "condition", "spell"], size: ["size.width", "size.height"] },
    newcomer: {
      scores: {
        "stats.strength.value": "str",
        "stats.strength.max": "str",
        "stats.dexterity.value": "dex",
        "stats.dexterity.max": "dex",
        "stats.will.value": "wis",
        "stats.will.max": "wis",
      },
      story: ["notes"],
    },
  },
};
