import { isTree } from "../engine/change";
import { ABILITIES, type Facts, type SheetEdit, type Tradition } from "../engine/facts";
import type { ActorData, Carried, GameSystem, ItemData } from "./read";
import {
  addTo,
  at,
  eachScore,
  entriesOf,
  fill,
  hitPointsAt,
  identifierOf,
  kindOfCaster,
  numberAt,
  setTo,
  storedOf,
  textAt,
} from "./read";
import { xpPerGold } from "./scales";

const TRADITIONS: Record<Tradition, string[]> = { divine: ["divine", "primal"], arcane: ["arcane", "occult"] };
const WARRIORS = ["barbarian", "champion", "fighter", "guardian", "gunslinger", "monk", "ranger", "swashbuckler"];
const SIZES = ["lg", "huge", "grg"];
/** The actor's own `isImmuneTo` knows only the first. */
const FEARLESS = ["frightened", "fear-effects", "emotion", "mental"];
const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Ways of casting that make nobody a spellcaster: a monk's focus spells, a gnome's innate ones. */
const SIDELINES = ["focus", "innate", "ritual", "items"];
const XP_A_LEVEL = 1000;
const COINS_A_BULK = 1000;

function entriesFor({ items }: ActorData, tradition?: Tradition): ItemData[] {
  return items.filter(
    ({ type, system }) =>
      type === "spellcastingEntry" &&
      (!tradition || TRADITIONS[tradition].includes(textAt(system, "tradition.value") ?? "")),
  );
}

function isEquipped(item: ItemData): boolean {
  const carried = textAt(item.system, "equipped.carryType");
  return at(item, "isEquipped") === true || carried === "held" || at(item.system, "equipped.inSlot") === true;
}

/** A sheathed weapon is "worn", and a draw away. */
function isAtHand({ system }: ItemData): boolean {
  return ["held", "worn"].includes(textAt(system, "equipped.carryType") ?? "");
}

/** A slot is a Bulk, so a light item takes a tenth. As on the sheet, only whole bundles of arrows or coins count. */
function carried({ system }: ItemData): Carried | undefined {
  const [quantity, bulk] = [numberAt(system, "quantity"), numberAt(system, "bulk.value") ?? 0];
  if (quantity === undefined || textAt(system, "equipped.carryType") === "dropped") return undefined;
  const isCoins = textAt(system, "category") === "coin" || textAt(system, "stackGroup") === "coins";
  const bundle = numberAt(system, "bulk.per") ?? (isCoins ? COINS_A_BULK : numberAt(system, "price.per"));
  return { quantity, slots: bulk * Math.floor(quantity / Math.max(1, bundle ?? 1)) };
}

function readArms({ type, system, items }: ActorData, classes: string[]): Facts {
  const held = (wanted: string) => items.filter((item) => item.type === wanted && isEquipped(item));
  const weapons = items
    .filter((item) => item.type === "weapon" && isAtHand(item))
    .map((item) => 2 + (numberAt(item.system, "runes.potency") ?? 0));
  const strikes = classes.includes("monk") || (type === "npc" && items.some((item) => item.type === "melee"));
  const worn = held("armor").map((item) => textAt(item.system, "category"));
  return {
    weapon: Math.max(...weapons, strikes ? 2 : 0, items.some((item) => item.type === "spell") ? 1 : 0),
    armour: worn.includes("heavy") ? "heavy" : worn.includes("light") || worn.includes("medium") ? "light" : "none",
    shield: held("shield").length > 0,
    bulk: SIZES.indexOf(textAt(system, "traits.size.value") ?? "") + 1,
    isWarrior: classes.length > 0 ? classes.some((id) => WARRIORS.includes(id)) : undefined,
  };
}

const scoreOf = (modifier: number | undefined) => (modifier === undefined ? undefined : 10 + 2 * modifier);

function read(actor: ActorData): Facts {
  const { type, system, items, live } = actor;
  if (!["character", "npc", "familiar"].includes(type)) return {};
  const classes = items.filter((item) => item.type === "class").map(identifierOf);
  const condition = (slug: string) => items.filter((item) => item.type === "condition" && identifierOf(item) === slug);
  // A live NPC has every skill, and stores those that it is trained in.
  const isTrained = numberAt(storedOf(actor), "skills.intimidation.base") !== undefined;
  const rank = numberAt(live, "skills.intimidation.rank") ?? numberAt(system, "skills.intimidation.rank");
  const casts = (tradition: Tradition) =>
    entriesFor(actor, tradition).some((entry) => !SIDELINES.includes(textAt(entry.system, "prepared.value") ?? ""));
  const immunities = entriesOf(at(system, "attributes.immunities")).map((each) => textAt(each, "type") ?? "");
  const strikes = [
    ...entriesOf(at(system, "actions")).flatMap((action) => numberAt(action, "totalModifier") ?? []),
    ...items.flatMap((item) => (item.type === "melee" ? (numberAt(item.system, "bonus.value") ?? []) : [])),
  ];
  return {
    // The live actor's level counts an elite or weak adjustment.
    level: numberAt(live, "level") ?? numberAt(system, "details.level.value"),
    hp: numberAt(system, "attributes.hp.value"),
    maxHp: numberAt(system, "attributes.hp.max"),
    xp: type === "character" ? numberAt(system, "details.xp.value") : undefined,
    xpPerGold: type === "character" ? xpPerGold(XP_A_LEVEL) : undefined,
    gold: numberAt(live, "inventory.coins.gp"),
    abilities: Object.fromEntries(ABILITIES.map((each) => [each, scoreOf(numberAt(system, `abilities.${each}.mod`))])),
    strMod: numberAt(system, "abilities.str.mod"),
    intMod: numberAt(system, "abilities.int.mod"),
    wisMod: numberAt(system, "abilities.wis.mod"),
    chaMod: numberAt(system, "abilities.cha.mod"),
    // Two a rank. The level, which pf2e adds to every proficiency, would swamp it.
    intimidationBonus: 2 * (rank || Number(isTrained)),
    stealth: numberAt(live, "skills.stealth.mod") ?? numberAt(system, "skills.stealth.base"),
    investigation: numberAt(live, "perception.mod") ?? numberAt(system, "perception.mod"),
    will: numberAt(live, "saves.will.mod") ?? numberAt(system, "saves.will.value"),
    armourClass: numberAt(live, "armorClass.value") ?? numberAt(system, "attributes.ac.value"),
    attackBonus: strikes.length > 0 ? Math.max(...strikes) : undefined,
    frightened: Math.max(0, ...condition("frightened").map((item) => numberAt(item.system, "value.value") ?? 1)),
    isFearless:
      immunities.some((each) => FEARLESS.includes(each)) || entriesOf(at(system, "traits.value")).includes("mindless"),
    extraAttacks: 0,
    cunningAction: false,
    warlock: false,
    classes,
    casterKind: kindOfCaster(casts("divine"), casts("arcane")),
    isSick: condition("sickened").length > 0,
    isTired: condition("fatigued").length > 0,
    ...readArms(actor, classes),
  };
}

function renewSlot(entry: ItemData, rank: number): SheetEdit[] {
  const slot = `slots.slot${rank}`;
  const prepared = at(entry.system, `${slot}.prepared`);
  const isPrepared = textAt(entry.system, "prepared.value") === "prepared";
  if (!isPrepared || at(entry.system, "prepared.flexible") === true) return fill(entry, `${slot}.value`, `${slot}.max`);
  // Older data has an object where newer has a list, and a list can only be written whole.
  if (isTree(prepared))
    return Object.keys(prepared).flatMap((n) => setTo(entry, `${slot}.prepared.${n}.expended`, false));
  const spells = entriesOf(prepared);
  if (!spells.some((spell) => at(spell, "expended") === true)) return [];
  const fresh = spells.map((spell) => ({ id: textAt(spell, "id") ?? null, expended: false }));
  return setTo(entry, `${slot}.prepared`, fresh);
}

function renewSpells(actor: ActorData, level: number, tradition?: Tradition): SheetEdit[] {
  // The rules stop at the ninth level, which here stands for the tenth rank too.
  const ranks = RANKS.slice(0, level >= 9 ? 10 : level);
  return entriesFor(actor, tradition).flatMap((entry) => [
    ...ranks.flatMap((rank) => renewSlot(entry, rank)),
    ...actor.items
      .filter(({ type, system }) => type === "spell" && textAt(system, "location.value") === entry.id)
      .filter(({ system }) =>
        ranks.includes(numberAt(system, "location.heightenedLevel") ?? numberAt(system, "level.value") ?? 1),
      )
      .flatMap((spell) => fill(spell, "location.uses.value", "location.uses.max")),
  ]);
}

/** Some wounds, such as a clay effigy's, are not slept off. */
function heal(actor: ActorData): SheetEdit[] {
  const [hp = 0, max = 0, lasting = 0] = ["value", "max", "unrecoverable"].map((key) =>
    numberAt(actor.system, `attributes.hp.${key}`),
  );
  return hp < max - lasting ? setTo(actor, "attributes.hp.value", max - lasting) : [];
}

export const pf2e: GameSystem = {
  read,
  // It keeps modifiers alone, and giving them switches the sheet to manual attributes.
  blueprint: (scores, backstory) => ({
    type: "character",
    system: {
      ...(scores && { abilities: eachScore(scores, (score) => ({ mod: Math.floor((score - 10) / 2) })) }),
      details: { level: { value: 1 }, biography: { backstory } },
    },
  }),
  paths: hitPointsAt("attributes.hp"),
  allowsNegativeMax: true,
  // Otherwise it holds hit points to the maximum from before the update.
  updateOptions: { allowHPOverage: true },
  carried,
  isCharacter: ({ type }) => type === "character",
  write(actor, sheetChange) {
    if (sheetChange.kind === "xp")
      return actor.type === "character" ? addTo(actor, "details.xp.value", sheetChange.amount) : [];
    if (sheetChange.kind === "renew") return renewSpells(actor, sheetChange.level, sheetChange.tradition);
    return [
      ...heal(actor),
      ...fill(actor, "resources.focus.value", "resources.focus.max"),
      ...renewSpells(actor, sheetChange.level),
      ...actor.items
        .filter(({ system }) => !/^P1[MY]$/.test(textAt(system, "frequency.per") ?? ""))
        .flatMap((item) => fill(item, "frequency.value", "frequency.max")),
      ...actor.items
        .filter(({ type, system }) => type === "consumable" && textAt(system, "category") === "wand")
        .flatMap((wand) => fill(wand, "uses.value", "uses.max")),
    ];
  },
};
