// An invented party and its company, in the shape that dnd5e stores.
import { blankSystem } from "../common/dnd5e-blank.js";
import { withDefaults } from "../common/schema.js";
import { mergeObject } from "../common/utils.js";

const slug = (name) => name.toLowerCase().replaceAll(" ", "-");
const item = (type, name, system = {}) => ({ type, name, system: { identifier: slug(name), ...system } });
const feat = (name) => item("feat", name);
const armor = (name, kind, value, dex = null) =>
  item("equipment", name, { quantity: 1, equipped: true, type: { value: kind }, armor: { value, dex } });
const weapon = (name, denomination, ...properties) =>
  item("weapon", name, {
    quantity: 1,
    equipped: true,
    properties,
    damage: { base: { number: 1, denomination, bonus: "" } },
  });

function klass(name, levels, die, progression = "none", ability = "") {
  const value = Object.fromEntries(Array.from({ length: levels }, (_, index) => [index + 1, index ? "avg" : "max"]));
  return item("class", name, {
    levels,
    hd: { denomination: `d${die}`, spent: 0 },
    spellcasting: { progression, ability },
    source: { rules: "2024" },
    advancement: { SampleHitPoints0: { _id: "SampleHitPoints0", type: "HitPoints", value } },
  });
}

const hero = (hp, xp, gp, rest) => ({ "attributes.hp.value": hp, "details.xp.value": xp, "currency.gp": gp, ...rest });
const monster = (cr, hp, formula, ac, kind) => ({
  details: { cr, type: { value: kind } },
  attributes: { hp: { value: hp, max: hp, formula }, ac: { calc: "natural", flat: ac } },
});

// Scores are in the order Str, Dex, Con, Int, Wis, Cha.
const HEROES = {
  Brannoc: {
    scores: [17, 12, 15, 9, 11, 10],
    system: hero(44, 6500, 120, { "skills.itm.value": 1, "skills.ath.value": 1 }),
    items: [klass("Fighter", 5, 10), feat("Extra Attack"), weapon("Longsword", 8), armor("Chain Mail", "heavy", 16, 0)],
  },
  Isolde: {
    scores: [10, 10, 14, 12, 17, 14],
    system: hero(38, 6500, 85, {
      skills: { ins: { value: 1 }, rel: { value: 1 } },
      spells: { spell1: { value: 4 }, spell2: { value: 3 }, spell3: { value: 2 } },
    }),
    items: [
      klass("Cleric", 5, 8, "full", "wis"),
      weapon("Mace", 6),
      armor("Scale Mail", "medium", 14, 2),
      armor("Shield", "shield", 2),
    ],
  },
  Pip: {
    scores: [8, 17, 12, 13, 10, 16],
    system: hero(27, 2700, 240, { "skills.itm.value": 2, "skills.ste.value": 2, "skills.inv.value": 1 }),
    items: [
      klass("Rogue", 4, 8),
      feat("Cunning Action"),
      weapon("Rapier", 8, "fin"),
      armor("Leather Armor", "light", 11),
    ],
  },
  Maren: {
    scores: [9, 14, 13, 12, 10, 18],
    system: hero(21, 900, 40, { "skills.arc.value": 1, "skills.dec.value": 1, "spells.pact.value": 2 }),
    items: [
      klass("Warlock", 3, 8, "pact", "cha"),
      weapon("Dagger", 4, "fin"),
      item("spell", "Eldritch Blast", { level: 0 }),
    ],
  },
};

const OTHERS = {
  Odile: { scores: [11, 10, 12, 12, 14, 13], system: monster(0, 9, "2d8", 10, "humanoid"), disposition: 0 },
  Goblin: {
    scores: [8, 14, 10, 10, 8, 8],
    system: monster(0.25, 7, "2d6", 13, "humanoid"),
    items: [weapon("Scimitar", 6, "fin")],
    actorLink: false,
  },
  Wight: {
    scores: [15, 14, 16, 10, 13, 15],
    system: monster(3, 45, "6d8 + 18", 14, "undead"),
    items: [weapon("Longsword", 8)],
  },
  Ghost: { scores: [7, 13, 10, 10, 12, 17], system: monster(4, 45, "10d8", 11, "undead") },
};

/** Column, row, and whether hidden. */
export const SAMPLE_TOKENS = {
  Brannoc: [[1, 1]],
  Isolde: [[0, 1]],
  Pip: [[1, 2]],
  Maren: [[0, 2]],
  Odile: [[1, 0]],
  Goblin: [
    [2, 3],
    [1, 4],
    [0, 4, true],
  ],
  Wight: [[2, 4]],
  Ghost: [],
};

function actor(systemId, type, name, { scores, system, items = [], actorLink = true, disposition }) {
  const img = `sample/${name.toLowerCase()}.svg`;
  const stored = mergeObject(blankSystem(type), system);
  Object.values(stored.abilities).forEach((ability, index) => (ability.value = scores[index]));
  disposition ??= type === "character" ? 1 : -1;
  return withDefaults("Actor", {
    _id: name.padEnd(16, "0"),
    name,
    type,
    img,
    prototypeToken: { name, actorLink, disposition, texture: { src: img } },
    ...(systemId === "dnd5e" && { system: stored, items }),
  });
}

export const sampleActors = (systemId) => [
  ...Object.entries(HEROES).map(([name, data]) => actor(systemId, "character", name, data)),
  ...Object.entries(OTHERS).map(([name, data]) => actor(systemId, "npc", name, data)),
];
