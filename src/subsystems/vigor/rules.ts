import { sum } from "../../sdk/forms";

export const ID = "vigor";

/** Dice, and how they are counted. */
export const WEAPONS = { d4: [1, 4], d6: [1, 6], d8: [1, 8], "2h6": [2, 6] } as const;
export const RANGES = ["none", "pointBlank", "near", "far"] as const;
export type Range = (typeof RANGES)[number];

const FOR_EACH_MORE = 2;
export const MOST_VICES = 4;
/** Water and tobacco do nothing for anyone who has this much. */
export const SATED = 10;
/** The lowest face that uses it up. */
export const RUNS_OUT = { water: 4, tobacco: 5 };

/** The weapon die as range makes it. Only a firearm has one. */
export function atRange(die: number, range: Range, cover: boolean): number {
  if (range === "none") return die;
  if (cover || range === "far") return Math.floor(die / 2);
  return die * (range === "pointBlank" ? 3 : 2);
}

export function attemptCost(targets: number): number {
  return FOR_EACH_MORE * Math.max(0, targets - 1);
}

export function forceFrom(die: number, bonus: number): number {
  return Math.max(0, die + bonus);
}

export function costOfSaving(force: number, count: number): number {
  return count === 0 ? 0 : force + FOR_EACH_MORE * (count - 1);
}

/** What it costs to save one more, when `saved` are safe already. */
export function thwartCost(force: number, saved: number): number {
  return costOfSaving(force, saved + 1) - costOfSaving(force, saved);
}

export interface Cleanness {
  sleeper: boolean;
  place: boolean;
}

export const restsWell = ({ sleeper, place }: Cleanness) => sleeper && place;

export function afterRest(vigor: number, dice: readonly number[], clean: Cleanness): number {
  return restsWell(clean) ? Math.max(vigor, sum(dice)) : Math.min(vigor, sum(dice));
}

/** How long that many vices in one day take, all together. Null for too many. */
export function viceHours(vices: number): number | null {
  return vices > MOST_VICES ? null : (vices * (vices + 1)) / 2;
}

/** What an ante has become: each head doubles it, and with none it is lost. */
export function winnings(ante: number, heads: number): number {
  return heads === 0 ? 0 : ante * 2 ** heads;
}
