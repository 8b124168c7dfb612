/** The campaign's time. Moments are stored as world time in seconds, which no calendar setting reinterprets. */
export interface Clock {
  now: number;
  secondsPerDay: number;
  daysPerWeek: number;
  weeksPerMoon: number;
  daysPerYear: number;
}

export function dayOf(clock: Clock, moment = clock.now): number {
  return Math.floor(moment / clock.secondsPerDay);
}

/** Weeks count from 1, at world time 0. */
export function weekOf(clock: Clock, moment = clock.now): number {
  return Math.floor(dayOf(clock, moment) / clock.daysPerWeek) + 1;
}

/** Never negative, so that a clock set back only pauses what was counting. */
export function nightsSince(clock: Clock, moment: number): number {
  return Math.max(0, dayOf(clock) - dayOf(clock, moment));
}

export function nightsAgo(clock: Clock, nights: number): number {
  return clock.now - nights * clock.secondsPerDay;
}

export function secondsInWeek(clock: Clock): number {
  return clock.daysPerWeek * clock.secondsPerDay;
}

export function daysInMoon(clock: Clock): number {
  return clock.daysPerWeek * clock.weeksPerMoon;
}

export const PHASES = [
  "new",
  "waxing-crescent",
  "first-quarter",
  "waxing-gibbous",
  "full",
  "waning-gibbous",
  "last-quarter",
  "waning-crescent",
] as const;
export type Phase = (typeof PHASES)[number];

/** The moon as a calendar module shows it tonight. */
export interface Sighting {
  source: string;
  phase: Phase;
  days?: number;
}

export interface Moon {
  phase: Phase;
  days: number;
  /** The day on which it was last full, today included. */
  lastFull: number;
}

/** How many days after the full moon a phase stands. */
export function daysAfterFull(phase: Phase, days: number): number {
  return Math.round((days * ((PHASES.indexOf(phase) + 4) % 8)) / 8) % days;
}

/** The GM's own moon. It is full, new or at a quarter for one night each. */
export function moonFullAt(clock: Clock, moment: number): Moon {
  const days = daysInMoon(clock);
  const since = (((dayOf(clock) - dayOf(clock, moment)) % days) + days) % days;
  const exact = (["full", "new", "last-quarter", "first-quarter"] as const).find(
    (phase) => daysAfterFull(phase, days) === since,
  );
  const between = PHASES[(2 * Math.floor((4 * since) / days) + 5) % 8] ?? "full";
  return { phase: exact ?? between, days, lastFull: dayOf(clock) - since };
}

/** Not every module tells the moon's age, so its last full night is reckoned from the phase, to within a few days. */
export function moonSighted(clock: Clock, { phase, days = daysInMoon(clock) }: Sighting): Moon {
  return { phase, days, lastFull: dayOf(clock) - daysAfterFull(phase, days) };
}

/** Rounded, so that a reckoning that is a few days out counts no moon twice. */
export function fullMoonsSince(moon: Moon, fullOn: number): number {
  return Math.max(0, Math.round((moon.lastFull - fullOn) / moon.days));
}
