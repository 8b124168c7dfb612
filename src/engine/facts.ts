export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

/** What the rules may ask of an actor. Whatever the game system cannot tell is left out, never guessed. */
export interface Facts {
  level?: number;
  cr?: number;
  maxHp?: number;
  abilities?: Partial<Record<Ability, number>>;
  strMod?: number;
  chaMod?: number;
  proficiencyBonus?: number;
  /** 0, 0.5, 1 or 2. */
  intimidationMultiplier?: number;
  /** What training in Intimidation adds, without the ability modifier. */
  intimidationBonus?: number;
  extraAttacks?: number;
  cunningAction?: boolean;
  warlock?: boolean;
  isSick?: boolean;
  isTired?: boolean;
  isInjured?: boolean;
  /** 0 unarmed, 1 improvised, 2 a real weapon or martial arts, 3 and up a magic one. */
  weapon?: number;
  armour?: "none" | "light" | "heavy";
  shield?: boolean;
  /** Size steps above a human's. */
  bulk?: number;
  /** Trained, above all, to fight. */
  isWarrior?: boolean;
  casterKind?: "none" | "divine" | "arcane" | "both";
}
