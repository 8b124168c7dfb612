import { factor, tally, type Factor, type Tally } from "../../sdk/forms";
import { secondsInWeek, weekOf, type Clock } from "../../sdk/time";
import type { Bond, Circle, Kind } from "./state";

const FRIENDS_BASE = 2;
const URGENT_WEEKS = 1;

interface Presence {
  strMod: Factor;
  chaMod: Factor;
  intimidationBonus: Factor;
}

/** How many friends one Maintain action tends, and how many people can be kept afraid. */
export function capacities(
  { strMod, chaMod, intimidationBonus }: Presence,
  overrides?: Circle["capacities"],
): Record<keyof Circle["capacities"], Tally> {
  const menace = strMod.value > chaMod.value ? strMod : chaMod;
  return {
    friends: tally([factor("relationships.factor.base", FRIENDS_BASE), chaMod], {
      override: overrides?.friends,
      atLeast: 0,
    }),
    bullied: tally([menace, intimidationBonus], { override: overrides?.bullied, atLeast: 0 }),
  };
}

export function hasLapsed(tendedInWeek: number, weekJustEnded: number, weeksPerMoon: number): boolean {
  return weekJustEnded - tendedInWeek >= weeksPerMoon;
}

export function needsTending(kind: Kind): boolean {
  return kind === "friend" || kind === "bullied";
}

export function isOwed(kind: Kind): boolean {
  return !needsTending(kind) && kind !== "enemy";
}

/** Whole weeks after this one in which it can still be tended. */
export function weeksLeft(bond: Bond, clock: Clock): number {
  return Math.min(weekOf(clock, bond.tendedAt) - weekOf(clock), 0) + clock.weeksPerMoon;
}

export type Standing = "holds" | "lapsed" | "protected" | "settled";

/** Worked out from the clock each time, so no jump of world time can make it fire twice or not at all. */
export function standingOf(bond: Bond, clock: Clock): Standing {
  if (!needsTending(bond.kind)) return bond.settled ? "settled" : "holds";
  if (bond.protector) return "protected";
  return hasLapsed(weekOf(clock, bond.tendedAt), weekOf(clock) - 1, clock.weeksPerMoon) ? "lapsed" : "holds";
}

export function isAboutToLapse(bond: Bond, clock: Clock): boolean {
  return needsTending(bond.kind) && standingOf(bond, clock) === "holds" && weeksLeft(bond, clock) <= URGENT_WEEKS;
}

/** The bonds of one kind that hold, the longest neglected first. */
export function holding(circle: Circle, kind: Kind, clock: Clock): [string, Bond][] {
  return Object.entries(circle.relationships)
    .filter(([, bond]) => bond.kind === kind && standingOf(bond, clock) === "holds")
    .sort(([, a], [, b]) => a.tendedAt - b.tendedAt);
}

export function renew(bond: Bond, clock: Clock): void {
  Object.assign(bond, { tendedAt: clock.now, protector: "", byGm: false });
}

/** For a week that was lived with world time standing still. */
export function ageByAWeek({ relationships }: Circle, clock: Clock): void {
  for (const bond of Object.values(relationships)) if (needsTending(bond.kind)) bond.tendedAt -= secondsInWeek(clock);
}
