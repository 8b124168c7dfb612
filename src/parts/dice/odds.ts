import type { Phrase } from "../../engine/phrase";
import { sum } from "../forms/tally";

/** Each possible value, with the number of equally likely ways to get it. */
export type Distribution = ReadonlyMap<number, number>;

/** Exact: `ways` out of `outOf`. */
export interface Chance {
  ways: number;
  outOf: number;
}

export function evenly(values: readonly number[]): Distribution {
  const ways = new Map<number, number>();
  for (const value of values) ways.set(value, (ways.get(value) ?? 0) + 1);
  return ways;
}

/** The sum of some dice, each of which counts for `worth(face)`. */
export function diceSum(count: number, faces: number, worth = (face: number) => face): Distribution {
  let totals: Distribution = evenly([0]);
  for (let die = 0; die < count; die++) {
    const next = new Map<number, number>();
    for (const [total, ways] of totals) {
      for (let face = 1; face <= faces; face++)
        next.set(total + worth(face), (next.get(total + worth(face)) ?? 0) + ways);
    }
    totals = next;
  }
  return totals;
}

export function chance(distribution: Distribution, holds: (value: number) => boolean): Chance {
  return {
    ways: sum([...distribution].map(([value, ways]) => (holds(value) ? ways : 0))),
    outOf: sum([...distribution.values()]),
  };
}

export function probability({ ways, outOf }: Chance): number {
  return outOf === 0 ? 0 : ways / outOf;
}

type Tone = "good" | "bad" | "plain";

/** For the `odds` template. Only the impossible shows as 0% and only the certain as 100%. */
export function oddsView(label: Phrase, odds: Chance, tone: Tone = "plain", icon?: string) {
  const exact = probability(odds) * 100;
  const percent = exact === 0 || exact === 100 ? exact : Math.min(99, Math.max(1, Math.round(exact)));
  return { label, ...odds, percent, tone, icon };
}

/** For a chance that has no small fraction, such as that of exploding dice. */
export function percentView(label: Phrase, likelihood: number, tone: Tone = "plain", icon?: string) {
  return { ...oddsView(label, { ways: Math.round(likelihood * 1e9), outOf: 1e9 }, tone, icon), outOf: undefined };
}
