import type { Chance } from "../../sdk/dice";
import { dayOf, fullMoonsSince, nightsSince, type Clock, type Moon } from "../../sdk/time";
import { MOST_YEARS, type Heart, type Love, type Marriage } from "./state";

const WEDDING_WORTH = 1000;

/** The chance that every one of these d20s falls short. */
export function failChance(target: number, dice: number): Chance {
  return { ways: Math.min(20, Math.max(0, target - 1)) ** dice, outOf: 20 ** dice };
}

export function worth(goodYears: number): number {
  return WEDDING_WORTH * 2 ** goodYears;
}

/** For the worth that has not been awarded yet, on the game system's scale. */
export function xpDue({ goodYears, awarded }: Marriage, xpPerGold = 1): number {
  return Math.max(0, Math.ceil((worth(goodYears) - awarded) * xpPerGold));
}

export function isThriving({ isAlive, isFaithful, lovesBack, isImperilled }: Love): boolean {
  return isAlive && isFaithful && lovesBack === "yes" && !isImperilled;
}

/** Neither peril nor doubt is enough: the loss must be certain. */
export function isLost({ isAlive, isFaithful, lovesBack }: Love): boolean {
  return !isAlive || !isFaithful || lovesBack === "no";
}

/** The marriage as of now, given that the conditions have stood as they are since it was last brought up to date. */
export function aged(marriage: Marriage, love: Love, clock: Clock): Marriage {
  const year = clock.daysPerYear * clock.secondsPerDay;
  const years = Math.floor(nightsSince(clock, marriage.yearBegan) / clock.daysPerYear);
  if (years < 1) return marriage;
  const good = isThriving(love) ? years - Number(marriage.isYearMarred) : 0;
  return {
    ...marriage,
    goodYears: Math.min(marriage.goodYears + good, MOST_YEARS),
    yearBegan: marriage.yearBegan + years * year,
    isYearMarred: !isThriving(love),
  };
}

export function moonSavesDue({ trueLove, lovesickness }: Heart, clock: Clock, moon: Moon | undefined): number {
  const grief = trueLove?.grief;
  if (!grief || !moon || lovesickness) return 0;
  if (grief.lastMoon !== null) return fullMoonsSince(moon, grief.lastMoon);
  return Math.max(0, Math.ceil((moon.lastFull - dayOf(clock, grief.since)) / moon.days));
}

/** 0 once the sickness has become despair. */
export function daysToDespair({ since, days }: NonNullable<Heart["lovesickness"]>, clock: Clock): number {
  return Math.max(0, days - nightsSince(clock, since));
}
