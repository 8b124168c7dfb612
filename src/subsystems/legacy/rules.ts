import { chance, diceSum, type Chance } from "../../sdk/dice";
import type { Ability } from "../../sdk/people";

export const ID = "legacy";

export const FATES = ["starved", "trapped", "slain", "cursed", "settled", "broken"] as const;
type Fate = (typeof FATES)[number];

export const CARD_FOR: Record<Fate, Ability> = {
  starved: "str",
  trapped: "dex",
  slain: "con",
  cursed: "int",
  settled: "wis",
  broken: "cha",
};
export const CARD_SCORE = 16;

export function mirror(lastScore: number): number {
  return Math.min(18, Math.max(3, 21 - lastScore));
}

export function chanceToBeat(score: number): Chance {
  return chance(diceSum(3, 6), (total) => total > score);
}
