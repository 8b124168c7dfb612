import { valueAt } from "../engine/change";
import { ABILITIES, type Ability, type Facts } from "../engine/facts";
import { readArms } from "./dnd5e-arms";
import { readAttack, readSlots, spendSlots } from "./dnd5e-attacks";
import { restDnd5e } from "./dnd5e-rest";
import {
  addTo,
  eachScore,
  entriesOf,
  hitPointsAt,
  identifierOf,
  kindOfCaster,
  numberAt,
  textAt,
  type ActorData,
  type GameSystem,
  type ItemData,
} from "./read";

const DIVINE = ["cleric", "druid", "paladin", "ranger"];
const ARCANE = ["artificer", "bard", "sorcerer", "wizard"];

const EXTRA_ATTACKS: Record<string, number> = {
  "extra-attack": 1,
  "two-extra-attacks": 2,
  "three-extra-attacks": 3,
  "thirsting-blade": 1,
  "devouring-blade": 2,
};
/** The 2014 fighter keeps one Extra Attack item, which grows at these levels. */
const FIGHTER_STEPS = [5, 11, 20];

function proficiencyAt(rank: number): number {
  return Math.floor((Math.max(rank, 1) + 7) / 4);
}

function modifier(system: unknown, ability: string): number | undefined {
  const score = numberAt(system, `abilities.${ability}.value`);
  return (
    numberAt(system, `abilities.${ability}.mod`) ?? (score === undefined ? undefined : Math.floor((score - 10) / 2))
  );
}

function skill(system: unknown, key: string, ability: Ability, proficiencyBonus = 0): number | undefined {
  const mod = modifier(system, ability);
  const training = Math.floor((numberAt(system, `skills.${key}.value`) ?? 0) * proficiencyBonus);
  return numberAt(system, `skills.${key}.total`) ?? (mod === undefined ? undefined : mod + training);
}

/** From each class's hit point advancement. Bonuses that only an active effect gives are not in stored data. */
function storedMaxHp(system: unknown, classes: readonly ItemData[], level: number): number | undefined {
  const con = modifier(system, "con");
  const gains = classes.flatMap((item) => {
    const faces = Number((textAt(item.system, "hd.denomination") ?? textAt(item.system, "hitDice"))?.slice(1));
    const advancement = entriesOf(valueAt(item.system, ["advancement"])).find(
      (each) => textAt(each, "type") === "HitPoints",
    );
    return entriesOf(valueAt(advancement, ["value"])).map((gain) =>
      gain === "max" ? faces : gain === "avg" ? faces / 2 + 1 : Number(gain),
    );
  });
  if (con === undefined || gains.length === 0 || gains.some(Number.isNaN)) return undefined;
  const bonus = (key: string) => numberAt(system, `attributes.hp.bonuses.${key}`) ?? 0;
  return gains.reduce((total, gain) => total + Math.max(gain + con, 1), bonus("level") * level + bonus("overall"));
}

function casterKind(classes: readonly ItemData[], subclasses: readonly ItemData[]): Facts["casterKind"] {
  const progression = ({ system }: ItemData) => textAt(system, "spellcasting.progression") ?? "none";
  const ids = classes.map(identifierOf);
  // The eldritch knight and arcane trickster cast through their subclass.
  const isArcane = subclasses.some((item) => progression(item) === "third") || ids.some((id) => ARCANE.includes(id));
  const isDivine = ids.some((id) => DIVINE.includes(id));
  // A warlock's slots are apart, so Research must not renew those of a cleric who is one too.
  const kind = kindOfCaster(isDivine, isArcane || (ids.includes("warlock") && !isDivine));
  // A homebrew caster's tradition is not recorded anywhere.
  return kind === "none" && [...classes, ...subclasses].some((item) => progression(item) !== "none") ? undefined : kind;
}

/** Prepared values where the live actor has them, and the same worked out from stored data where it has not. */
function read(actor: ActorData): Facts {
  const { type, system, items } = actor;
  if (type !== "character" && type !== "npc") return {};
  const ofType = (wanted: string) => items.filter((item) => item.type === wanted);
  const classes = ofType("class").map((item) => ({
    id: identifierOf(item),
    levels: numberAt(item.system, "levels") ?? 0,
  }));
  const feats = ofType("feat").map(identifierOf);
  const levelsIn = (wanted?: string) =>
    classes.reduce((total, { id, levels }) => total + (wanted === undefined || id === wanted ? levels : 0), 0);

  const level = numberAt(system, "details.level") ?? levelsIn();
  const cr = numberAt(system, "details.cr");
  const rank = type === "character" ? level : cr === undefined ? undefined : Math.max(cr, level);
  const proficiencyBonus =
    numberAt(system, "attributes.prof") ?? (rank === undefined ? undefined : proficiencyAt(rank));
  const intimidationMultiplier = numberAt(system, "skills.itm.value");
  const training = intimidationMultiplier === undefined ? undefined : Math.floor(intimidationMultiplier);
  const fighterAttacks = feats.includes("extra-attack")
    ? FIGHTER_STEPS.filter((step) => levelsIn("fighter") >= step).length
    : 0;
  const maxHp = numberAt(system, "attributes.hp.max") ?? storedMaxHp(system, ofType("class"), level);
  const scores = ABILITIES.map((ability) => [ability, numberAt(system, `abilities.${ability}.value`)] as const);

  return {
    // A character who has yet to choose a class is of the first level, as dnd5e's own count of XP has it.
    level: type === "character" ? Math.max(1, level) : level || undefined,
    cr,
    hitDice: numberAt(system, "attributes.hd.max") ?? (type === "character" ? level : undefined),
    hp: numberAt(system, "attributes.hp.value"),
    maxHp,
    // On an NPC the same path holds the award for killing it.
    xp: type === "character" ? numberAt(system, "details.xp.value") : undefined,
    gold: numberAt(system, "currency.gp"),
    armourClass: numberAt(system, "attributes.ac.value"),
    classes: classes.map(({ id }) => id),
    ...readAttack(actor, {
      level,
      proficiency: proficiencyBonus ?? 2,
      modifier: (ability) => modifier(system, ability) ?? 0,
    }),
    spellSlots: readSlots(actor),
    ...readArms(
      actor,
      classes.map(({ id }) => id),
    ),
    abilities: valueAt(system, ["abilities"])
      ? Object.fromEntries(scores.filter(([, score]) => score !== undefined))
      : undefined,
    strMod: modifier(system, "str"),
    intMod: modifier(system, "int"),
    wisMod: modifier(system, "wis"),
    chaMod: modifier(system, "cha"),
    stealth: skill(system, "ste", "dex", proficiencyBonus),
    investigation: skill(system, "inv", "int", proficiencyBonus),
    proficiencyBonus,
    intimidationMultiplier,
    // Half proficiency is not proficiency.
    intimidationBonus: training && (proficiencyBonus === undefined ? undefined : training * proficiencyBonus),
    extraAttacks: Math.max(
      fighterAttacks,
      ...feats.map((id) => (Object.hasOwn(EXTRA_ATTACKS, id) && EXTRA_ATTACKS[id]) || 0),
    ),
    cunningAction: feats.includes("cunning-action"),
    warlock: levelsIn("warlock") > 0,
    casterKind: casterKind(ofType("class"), ofType("subclass")),
  };
}

export const dnd5e: GameSystem = {
  read,
  // The class is the player's to choose.
  blueprint: (scores, value) => ({
    type: "character",
    system: {
      ...(scores && { abilities: eachScore(scores, (score) => ({ value: score })) }),
      details: { biography: { value } },
    },
  }),
  paths: hitPointsAt("attributes.hp"),
  spend: spendSlots,
  isCharacter: ({ type }) => type === "character",
  write(actor, sheetChange) {
    if (sheetChange.kind !== "xp") return restDnd5e(actor, sheetChange);
    return actor.type === "character" ? addTo(actor, "details.xp.value", sheetChange.amount) : [];
  },
};
