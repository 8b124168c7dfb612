import type { Clock } from "../../sdk/time";

export const ID = "exploration";

export const TERRAINS = ["overland", "underground", "sea"] as const;
export type Terrain = (typeof TERRAINS)[number];

export const WATCHES_A_DAY = 6;
/** Faces above this are nothing much. */
export const RESULTS = 6;

/** The die of the wandering check, and the watches from one check to the next. */
export const CHECKS: Record<Terrain, { faces: number; every: number }> = {
  overland: { faces: 10, every: 2 },
  underground: { faces: 6, every: WATCHES_A_DAY },
  sea: { faces: 6, every: WATCHES_A_DAY },
};

export const SLOTS = { frail: 6, usual: 10 };

export function watchLength(clock: Clock): number {
  return clock.secondsPerDay / WATCHES_A_DAY;
}

/** From 1, at the start of the calendar's day. */
export function watchOf(clock: Clock, moment = clock.now): number {
  return (((Math.floor(moment / watchLength(clock)) % WATCHES_A_DAY) + WATCHES_A_DAY) % WATCHES_A_DAY) + 1;
}

interface Whereabouts {
  terrain: Terrain;
  region: (typeof CHECKS)[Terrain] | null;
}

export const checksIn = ({ terrain, region }: Whereabouts) => region ?? CHECKS[terrain];

export function watchesToCheck(journey: Whereabouts & { sinceCheck: number }): number {
  return Math.max(1, checksIn(journey).every - journey.sinceCheck);
}

export const ACTIVITIES = ["travel", "search", "camp"] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** What most have chosen. A tie goes to the first of the activities, and so does silence. */
export function agreedOn(choices: readonly Activity[]): Activity {
  const votes = (activity: Activity) => choices.filter((each) => each === activity).length;
  return ACTIVITIES.reduce((best, each) => (votes(each) > votes(best) ? each : best));
}
