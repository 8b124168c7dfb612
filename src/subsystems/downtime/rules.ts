import { factor, tally, type Factor, type Tally } from "../../sdk/forms";
import { isSameText, type Tradition } from "../../sdk/people";
import { secondsInWeek, type Clock } from "../../sdk/time";
import { LEVEL, type Action, type Kind, type Party, type Progress, type Routine } from "./state";

const BASE_ACTIONS = 3;
const HIGHEST_SPELL = 9;
const FEWEST_WEEKS_SHOWN = 4;
const MOONS_TO_CATCH_UP = 2;

/** The highest level of spell that rest alone brings back. */
export const RESTED_SPELL = 2;
export const DEVOTIONS = { prayer: "divine", research: "arcane" } as const satisfies Record<string, Tradition>;

export function actionsAWeek(extraAttacks: Factor, cunningAction: Factor, override: number | null = null): Tally {
  const earned = [extraAttacks, cunningAction].filter(({ value }) => value > 0);
  return tally([factor("downtime.factor.base", BASE_ACTIONS), ...earned], { override });
}

export const UNTRAINED: Progress = { weeks: 0, run: 0, best: 0 };

export function afterWeek({ weeks, run, best }: Progress, hasTrained: boolean): Progress {
  return hasTrained ? { weeks: weeks + 1, run: run + 1, best: Math.max(best, run + 1) } : { weeks, run: 0, best };
}

export function runNeeded(needed: number): number {
  return Math.ceil(needed / 2);
}

/** With no break from now on. 0 means that the training is done. */
export function weeksToGo({ weeks, run, best }: Progress, needed: number): number {
  return Math.max(0, needed - weeks, best >= runNeeded(needed) ? 0 : runNeeded(needed) - run);
}

export function streakAfter(streak: number, isKept: boolean): number {
  return isKept ? streak + 1 : 0;
}

export function spellsRenewed(streak: number): number | null {
  return streak === 0 ? null : Math.min(RESTED_SPELL + streak, HIGHEST_SPELL);
}

export function actionOf(kind: Kind, course = LEVEL): Action {
  return { kind, note: "", who: "", hasLore: false, isFree: false, course };
}

export interface Means {
  actions: number;
  hasPatron: boolean;
  courses: readonly string[];
}

type Fault = "twice" | "noPatron" | "noCourse" | "tooMany";

function repeats(action: Action, earlier: Action): boolean {
  if (action.kind !== earlier.kind || action.kind === "maintain") return false;
  return action.kind !== "other" || isSameText(action.note, earlier.note);
}

/** What is wrong with each action of a week. One that is at fault uses up nothing. */
export function faultsOf(actions: readonly Action[], means: Means): (Fault | undefined)[] {
  const kept: Action[] = [];
  return actions.map((action) => {
    if (kept.some((earlier) => repeats(action, earlier))) return "twice";
    if (action.kind === "errand" && !means.hasPatron) return "noPatron";
    if (action.kind === "train" && !means.courses.includes(action.course)) return "noCourse";
    if (!action.isFree && costOf(kept) >= means.actions) return "tooMany";
    return void kept.push(action);
  });
}

export function costOf(actions: readonly Action[]): number {
  return actions.filter(({ isFree }) => !isFree).length;
}

/** The errand first, since it is the one thing whose loss is felt at once; then the longest streak. */
export function gmsChoice(routine: Routine, hasPatron: boolean, runs: Record<string, number>): Action | undefined {
  if (hasPatron) return actionOf("errand");
  const streaks: [Action, number][] = [
    [actionOf("prayer"), routine.downtime.prayer],
    [actionOf("research"), routine.downtime.research],
    ...Object.entries(runs).map(([course, run]): [Action, number] => [actionOf("train", course), run]),
  ];
  return streaks.filter(([, weeks]) => weeks > 0).sort(([, a], [, b]) => b - a)[0]?.[0];
}

export function assumedActions(choice: Action | undefined): Action[] {
  return [actionOf("work"), actionOf("rest"), ...(choice ? [choice] : [])];
}

/** This week and the rest of a moon. */
export function openWeeks({ week }: Pick<Party, "week">, clock: Clock): number[] {
  return Array.from({ length: Math.max(clock.weeksPerMoon, FEWEST_WEEKS_SHOWN) }, (_, index) => week + index);
}

/**
 * A party catches up, week by week, with a clock that an adventure or another party has moved on.
 * After a longer jump its week is over today, and after one backwards it begins today.
 */
function weekStart(party: Party, clock: Clock): number {
  if (isTooFarBehind(party, clock)) return clock.now - secondsInWeek(clock);
  return Math.min(party.beganAt, clock.now);
}

export function isTooFarBehind({ beganAt }: Party, clock: Clock): boolean {
  return clock.now - beganAt > MOONS_TO_CATCH_UP * clock.weeksPerMoon * secondsInWeek(clock);
}

function daysGone(party: Party, clock: Clock): number {
  return Math.floor((clock.now - weekStart(party, clock)) / clock.secondsPerDay);
}

export function daysLeft(party: Party, clock: Clock): number {
  return Math.max(0, clock.daysPerWeek - daysGone(party, clock));
}

export function weeksBehind({ beganAt }: Party, clock: Clock): number {
  return Math.max(0, Math.floor((clock.now - beganAt) / secondsInWeek(clock)));
}

/** The party's own clock during a week that is closed by moving world time on `days`, and after it. */
export function clocksAround(party: Party, clock: Clock, days: number): { during: Clock; after: Clock } {
  const [start, week] = [weekStart(party, clock), secondsInWeek(clock)];
  const end = days > 0 ? clock.now + days * clock.secondsPerDay : Math.min(clock.now, start + week);
  return { during: { ...clock, now: Math.max(start, end - week) }, after: { ...clock, now: end } };
}
