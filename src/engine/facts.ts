import * as v from "valibot";

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

export const TRADITIONS = ["divine", "arcane"] as const;
export type Tradition = (typeof TRADITIONS)[number];

/** A fact of the wrong kind is a missing one: other modules' readers pass through here too. */
function fact<S extends v.GenericSchema>(schema: S) {
  return v.fallback(v.optional(schema), undefined);
}
const number = fact(v.pipe(v.number(), v.finite()));
const truth = fact(v.boolean());

export const factsSchema = v.partial(
  v.object({
    level: number,
    cr: number,
    hitDice: number,
    hp: number,
    maxHp: number,
    /** How much of that maximum is not stored, but added by an effect or a template such as pf2e's elite. */
    maxHpBonus: number,
    xp: number,
    /** What a gold piece of treasure is worth, where it is not 1 XP. */
    xpPerGold: number,
    gold: number,
    abilities: fact(v.partial(v.object(v.entriesFromList(ABILITIES, number)))),
    strMod: number,
    intMod: number,
    wisMod: number,
    chaMod: number,
    proficiencyBonus: number,
    /** 0, 0.5, 1 or 2. */
    intimidationMultiplier: number,
    /** What training in Intimidation adds, without the ability modifier. */
    intimidationBonus: number,
    /** Whole bonuses to a d20. */
    stealth: number,
    investigation: number,
    will: number,
    /** What a d20 must reach. */
    saveSpell: number,
    savePoison: number,
    /** Ascending. */
    armourClass: number,
    /** Of the best attack with a weapon or cantrip; the damage is its average. */
    attackBonus: number,
    damage: number,
    /** The level of each spell slot that is left. */
    spellSlots: fact(v.array(v.number())),
    frightened: number,
    isFearless: truth,
    extraAttacks: number,
    cunningAction: truth,
    /** Has a patron. */
    warlock: truth,
    /** In lower case. */
    classes: fact(v.array(v.string())),
    isSick: truth,
    isTired: truth,
    isInjured: truth,
    /** 0 unarmed, 1 improvised, 2 a real weapon or martial arts, 3 and up a magic one. */
    weapon: number,
    armour: fact(v.picklist(["none", "light", "heavy"])),
    shield: truth,
    /** Size steps above a human's. */
    bulk: number,
    /** Trained, above all, to fight. */
    isWarrior: truth,
    casterKind: fact(v.picklist(["none", ...TRADITIONS, "both"])),
  }),
);

/** What the rules may ask of an actor. Whatever the game system cannot tell is left out, never guessed. */
export type Facts = v.InferOutput<typeof factsSchema>;

export type Scores = Record<Ability, number>;

/** A player character of level 1, as the rules ask for one. */
export const newcomerSchema = v.object({
  name: v.string(),
  /** A user's id. */
  owner: v.nullable(v.string()),
  scores: v.nullable(v.object(v.entriesFromList(ABILITIES, v.number()))),
  /** Plain paragraphs for its biography. */
  story: v.array(v.string()),
  flags: v.record(v.string(), v.unknown()),
  /** Nobody's character, and with nothing on its sheet. */
  isNpc: v.optional(v.boolean()),
});
export type Newcomer = v.InferOutput<typeof newcomerSchema>;

/** Something on a sheet that has to be carried. */
export interface Gear {
  id: string;
  name: string;
  quantity: number;
  slots: number;
}

/** What the rules may ask of a sheet. The game system turns it into edits, or into none if it cannot. */
export type SheetChange =
  CommonSheetChange | { kind: "hitPoints"; value: number; max: number } | { kind: "spend"; slots: number[] };

/** The changes that each game system makes in its own way, and that a registered one is asked for. */
export type CommonSheetChange =
  /** A long rest, with spells up to `level`. */
  | { kind: "rest"; level: number }
  | { kind: "renew"; tradition: Tradition; level: number }
  | { kind: "xp"; amount: number };

/** A stored value of an actor or of one of its items, by its path under `system`. */
export interface SheetEdit {
  item?: string;
  path: string;
  value: unknown;
}

/** What a game system's own rests may not bring back. */
export interface RestLimits {
  highestSpell: number;
  isOutOfFavour: boolean;
}
