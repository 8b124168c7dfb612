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
