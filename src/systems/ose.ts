import { ABILITIES, type Ability, type Facts } from "../engine/facts";
import { byTheStack } from "./gear";
import type { ActorData, Carried, GameSystem, ItemData } from "./read";
import { addTo, at, eachScore, fill, hitPointsAt, kindOfCaster, numberAt, textAt } from "./read";
import { hitDiceIn } from "./scales";

/** The lowest score that gives each modifier from −2 to +3. */
const MODIFIER_STEPS = [4, 6, 9, 13, 16, 18];
/** A class is free text. */
const DIVINE = /cleric|druid|paladin|ranger|bard|acolyte|drow/;
const ARCANE = /magic.?user|\belf\b|illusionist|gnome|necromancer|mage\b|wizard/;
const WARRIORS = /fighter|dwarf|barbarian|knight|paladin|ranger/;

/** 2d6 cannot pass it. */
const FEARLESS_MORALE = 12;
/** What a d8, the hit die of a new sheet, gives on average. */
const USUAL_HIT_POINTS = 4;
const COINS_A_SLOT = 100;

const modifierOf = (score: number) => MODIFIER_STEPS.filter((step) => score >= step).length - 3;

/** What is 0 on an OSE sheet was never filled in. */
function filledIn(system: unknown, path: string): number | undefined {
  return numberAt(system, path) || undefined;
}

/** The text is a formula for hit points, so a d4 or a single point is less than a whole die. */
function monsterHitDice(system: unknown): number | undefined {
  const text = textAt(system, "hp.hd")?.trim() ?? "";
  const isSmall = /^1?d[1-4]\b/i.test(text) || (text === "1" && numberAt(system, "hp.max") === 1);
  return isSmall ? 0.5 : hitDiceIn(text);
}

/** As its item-based encumbrance counts. Arms and armour often have no quantity. */
function carried(item: ItemData): Carried | undefined {
  const { type, system } = item;
  const [each, count = 0] = [numberAt(system, "itemslots"), numberAt(system, "quantity.value")];
  if (each === undefined) return byTheStack(item);
  if (type === "weapon" || type === "armor") return { quantity: count || 1, slots: each };
  const quantity = type === "container" ? count || 1 : count;
  return {
    quantity,
    slots: at(system, "isCoinsOrGems") === true ? quantity / COINS_A_SLOT : Math.ceil(quantity * each),
  };
}

function armourClass(system: unknown): number | undefined {
  const descending = numberAt(system, "ac.value");
  if (at(system, "usesAscendingAC") === true || descending === undefined) return numberAt(system, "aac.value");
  return 19 - descending;
}

function read({ type, system, items }: ActorData): Facts {
  const isCharacter = type === "character";
  const score = (ability: Ability) => filledIn(system, `scores.${ability}.value`);
  const modifier = (ability: Ability) => {
    const value = score(ability);
    return value && (numberAt(system, `scores.${ability}.mod`) ?? modifierOf(value));
  };
  const calling = textAt(system, "details.class")?.trim().toLowerCase() ?? "";
  const caster = kindOfCaster(DIVINE.test(calling), ARCANE.test(calling));
  const hasSpells = items.some((item) => item.type === "spell");
  const atHand = (wanted: string) =>
    items.filter((item) => item.type === wanted && (!isCharacter || at(item.system, "equipped") === true));
  // A monster's attack has a bonus for its bulk or its charge, which is no magic.
  const magic = (item: ItemData) => (isCharacter ? Math.max(0, numberAt(item.system, "bonus") ?? 0) : 0);
  const weapons = atHand("weapon").map((item) => 2 + magic(item));
  const worn = atHand("armor").map((item) => textAt(item.system, "type"));
  const level = isCharacter ? numberAt(system, "details.level") : undefined;
  return {
    level,
    // A character's `hp.hd` is the one die of their class.
    hitDice: isCharacter ? level : monsterHitDice(system),
    hp: numberAt(system, "hp.value"),
    maxHp: numberAt(system, "hp.max"),
    xp: isCharacter ? numberAt(system, "details.xp.value") : undefined,
    abilities: isCharacter ? Object.fromEntries(ABILITIES.map((each) => [each, score(each)])) : undefined,
    strMod: modifier("str"),
    intMod: modifier("int"),
    wisMod: modifier("wis"),
    chaMod: modifier("cha"),
    intimidationBonus: 0,
    stealth: modifier("dex"),
    investigation: modifier("int"),
    saveSpell: filledIn(system, "saves.spell.value"),
    savePoison: filledIn(system, "saves.death.value"),
    armourClass: armourClass(system),
    attackBonus: numberAt(system, "thac0.bba"),
    isFearless: (numberAt(system, "details.morale") ?? 0) >= FEARLESS_MORALE,
    extraAttacks: 0,
    cunningAction: false,
    warlock: false,
    classes: calling ? [calling] : [],
    casterKind: caster === "none" && hasSpells ? undefined : caster,
    weapon: Math.max(...weapons, hasSpells ? 1 : 0),
    armour: worn.includes("heavy") ? "heavy" : worn.includes("light") ? "light" : "none",
    shield: worn.includes("shield"),
    isWarrior: calling ? WARRIORS.test(calling) : undefined,
  };
}

export const ose: GameSystem = {
  read,
  blueprint(scores, biography) {
    // Left to itself, the sheet begins with 20.
    const hp = Math.max(1, USUAL_HIT_POINTS + (scores ? modifierOf(scores.con) : 0));
    return {
      type: "character",
      system: {
        ...(scores && { scores: eachScore(scores, (value) => ({ value })) }),
        hp: { value: hp, max: hp },
        details: { level: 1, biography },
      },
    };
  },
  paths: hitPointsAt("hp"),
  carried,
  isCharacter: ({ type }) => type === "character",
  write(actor, sheetChange) {
    if (sheetChange.kind === "xp") {
      if (actor.type !== "character") return [];
      // The prime requisite's percentage, which the system adds to every award.
      const bonus = sheetChange.amount > 0 ? (numberAt(actor.system, "details.xp.bonus") ?? 0) : 0;
      return addTo(actor, "details.xp.value", Math.floor((sheetChange.amount * (100 + bonus)) / 100));
    }
    // `cast` is how many casts are left.
    const spells = actor.items
      .filter(({ type, system }) => type === "spell" && (numberAt(system, "lvl") ?? 1) <= sheetChange.level)
      .flatMap((spell) => fill(spell, "cast", "memorized"));
    return sheetChange.kind === "rest" ? [...fill(actor, "hp.value", "hp.max"), ...spells] : spells;
  },
};
