import { sum } from "../../parts/tally";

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

/** What it costs to save one more, when `saved` are safe already. */
export function thwartCost(force: number, saved: number): number {
  return saved === 0 ? Math.max(0, force) : FOR_EACH_MORE;
}

export function afterRest(vigor: number, dice: readonly number[], isClean: boolean): number {
  return isClean ? Math.max(vigor, sum(dice)) : Math.min(vigor, sum(dice));
}

/** How long that many vices in one day take, all together. Null for too many. */
export function viceHours(vices: number): number | null {
  return vices > MOST_VICES ? null : (vices * (vices + 1)) / 2;
}

/** What an ante has become: each head doubles it, and with none it is lost. */
export function winnings(ante: number, heads: number): number {
  return heads === 0 ? 0 : ante * 2 ** heads;
}
