import { entryAt } from "../engine/change";
import { ABILITIES, type Ability, type Facts, type SheetEdit } from "../engine/facts";
import type { ActorData, Carried, GameSystem, ItemData } from "./read";
import { addTo, at, eachScore, entriesOf, fill, hitPointsAt, kindOfCaster, numberAt, setTo, textAt } from "./read";
import { xpPerGold } from "./scales";

/** An actor names its class by a compendium's UUID, which cannot be read at once. These are the system's own, by id. */
const CLASSES: Record<string, string> = {
  "112M28Tvi2ju06BE": "bard",
  WWzTbubXXXfl2vXY: "basilisk-warrior",
  nFz0c666A4wUcBNS: "desert-rider",
  hO7KrvqDRH6kvftJ: "fighter",
  "0uVUOXKuX9xfJ600": "knight-of-st-ydris",
  Ox27sOstCqZfKIBI: "pit-fighter",
  oZWzXx1WRLg286zD: "priest",
  SIEizdu3Jv9DHY1m: "ranger",
  "7tlVtlk1zbMQz8qF": "ras-godai",
  fEWU4eBsIyUygRJG: "sea-wolf",
  xdjod5gPhNPIkLth: "seer",
  C6wkCa2w5dlgSq7f: "thief",
  waXnHdAHSHSo0dQI: "warlock",
  KGnBAFiTiLHZJUND: "witch",
  "035nuVkU9q2wtMPs": "wizard",
};
const WARRIORS = [
  "basilisk-warrior",
  "desert-rider",
  "fighter",
  "knight-of-st-ydris",
  "pit-fighter",
  "ranger",
  "sea-wolf",
];
const DIVINE = ["priest", "seer"];
const ARCANE = ["wizard", "witch", "knight-of-st-ydris", "knight-of-st.-ydris", "necromancer"];
/** Leather's base is 11, and chainmail's 13. */
const HEAVY_FROM = 13;

const SHIELD_PROPERTY = "61gM0DuJQwLbIBwu";
const XP_A_LEVEL = 10;

const idIn = (uuid: unknown) => String(uuid).split(".").at(-1) ?? "";

/** Rings, hats and robes are Armor items too. A robe may ward as well as plate does, but takes a single slot. */
function armourKind({ system }: ItemData): "heavy" | "light" | "shield" | undefined {
  const base = numberAt(system, "ac.base") ?? 0;
  if (base >= HEAVY_FROM)
    return textAt(system, "baseArmor") || (numberAt(system, "slots.slots_used") ?? 2) > 1 ? "heavy" : undefined;
  if (base > 0) return "light";
  const isMarked = entriesOf(at(system, "properties")).map(idIn).includes(SHIELD_PROPERTY);
  // Its own round shield lacks the property.
  const isLikeOne = (numberAt(system, "ac.modifier") ?? 0) >= 2 && !textAt(system, "ac.attribute");
  return isMarked || isLikeOne ? "shield" : undefined;
}

/** Only a feature's name or text tells. A rage, which does the same for a few rounds a day, begins with its limit. */
function isFearless({ type, name, system }: ItemData): boolean {
  const text = (textAt(system, "description") ?? "").replace(/<[^<>]*>/g, "");
  return (
    type === "NPC Feature" &&
    (/^(fearless|((greater|supreme|legendary) )?undead)$/i.test(name) || /^\s*immune to morale/i.test(text))
  );
}

function carried({ system }: ItemData): Carried | undefined {
  const quantity = numberAt(system, "quantity");
  if (quantity === undefined || at(system, "stashed") === true) return undefined;
  const stacks = Math.ceil(quantity / Math.max(1, numberAt(system, "slots.per_slot") ?? 1));
  const counted = Math.max(0, stacks - (numberAt(system, "slots.free_carry") ?? 0));
  return { quantity, slots: counted * (numberAt(system, "slots.slots_used") ?? 1) };
}

/** A wand loses each of its spells apart, in a list that can only be written whole. A broken one stays so. */
function regainWand(wand: ItemData): SheetEdit[] {
  const spells = entriesOf(at(wand.system, "spells"));
  if (at(wand.system, "broken") === true || !spells.some((spell) => at(spell, "lost") === true)) return [];
  const fresh = spells.map((spell) => ({ uuid: textAt(spell, "uuid") ?? null, lost: false }));
  return setTo(wand, "spells", fresh);
}

function read({ type, system, items }: ActorData): Facts {
  if (type !== "Player" && type !== "NPC") return {};
  const isPlayer = type === "Player";
  const score = (ability: Ability) =>
    numberAt(system, `abilities.${ability}.value`) ?? numberAt(system, `abilities.${ability}.base`);
  const modifier = (ability: Ability) => {
    const value = score(ability);
    const derived = value === undefined ? undefined : Math.max(-4, Math.min(4, Math.floor((value - 10) / 2)));
    return numberAt(system, `abilities.${ability}.mod`) ?? derived;
  };
  const calling = entryAt(CLASSES, idIn(at(system, "class")));
  const casting = entriesOf(at(system, "spellcasting.classes")).filter((id) => typeof id === "string");
  const classes = [...new Set([...(calling ? [calling] : []), ...casting])];
  const casts = (known: string[]) => classes.some((id) => known.includes(id));
  const caster = kindOfCaster(casts(DIVINE), casts(ARCANE));
  const hasSpells = items.some((item) => item.type === "Spell");
  const held = (wanted: string) => items.filter((item) => item.type === wanted && at(item.system, "equipped") === true);
  const weapons = held("Weapon").map((item) => (at(item.system, "magicItem") === true ? 3 : 2));
  const worn = held("Armor").map(armourKind);
  const level = numberAt(system, "level.value");
  return {
    level,
    hitDice: level,
    hp: numberAt(system, "attributes.hp.value"),
    maxHp: numberAt(system, "attributes.hp.max"),
    xp: isPlayer ? numberAt(system, "level.xp") : undefined,
    xpPerGold: isPlayer ? xpPerGold(XP_A_LEVEL) : undefined,
    gold: numberAt(system, "coins.gp"),
    abilities: isPlayer ? Object.fromEntries(ABILITIES.map((each) => [each, score(each)])) : undefined,
    strMod: modifier("str"),
    intMod: modifier("int"),
    wisMod: modifier("wis"),
    chaMod: modifier("cha"),
    intimidationBonus: 0,
    stealth: modifier("dex"),
    investigation: modifier("int"),
    armourClass: numberAt(system, "attributes.ac.value"),
    extraAttacks: 0,
    cunningAction: false,
    warlock: textAt(system, "patron") !== undefined,
    classes,
    casterKind: caster === "none" && hasSpells ? undefined : caster,
    weapon: Math.max(...weapons, items.some((item) => item.type === "NPC Attack") ? 2 : 0, hasSpells ? 1 : 0),
    armour: worn.includes("heavy") ? "heavy" : worn.includes("light") ? "light" : "none",
    shield: worn.includes("shield"),
    isWarrior: calling === undefined ? undefined : WARRIORS.includes(calling),
    isFearless: items.some(isFearless),
  };
}

export const shadowdark: GameSystem = {
  read,
  // Its migration reads `attributes.hp` without looking whether it is there.
  blueprint: (scores, notes) => ({
    type: "Player",
    system: {
      ...(scores && { abilities: eachScore(scores, (value) => ({ value })) }),
      level: { value: 1 },
      attributes: { hp: { value: 1, max: 1 } },
      notes,
    },
  }),
  paths: hitPointsAt("attributes.hp"),
  carried,
  isCharacter: ({ type }) => type === "Player",
  write(actor, sheetChange) {
    if (sheetChange.kind === "xp") return actor.type === "Player" ? addTo(actor, "level.xp", sheetChange.amount) : [];
    const regain = (item: ItemData) => setTo(item, "lost", false);
    const spells = actor.items
      .filter(({ type, system }) => type === "Spell" && (numberAt(system, "tier") ?? 1) <= sheetChange.level)
      .flatMap(regain);
    if (sheetChange.kind === "renew") return spells;
    const abilities = actor.items
      .filter(({ type }) => type === "Class Ability")
      .flatMap((item) => [...regain(item), ...fill(item, "uses.available", "uses.max")]);
    const wands = actor.items.filter(({ type }) => type === "Wand").flatMap(regainWand);
    return [...fill(actor, "attributes.hp.value", "attributes.hp.max"), ...spells, ...abilities, ...wands];
  },
};
