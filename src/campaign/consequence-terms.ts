// A consequence's beginning, and its end on the clock.
import * as v from "valibot";
import { dayOf, type Clock } from "../engine/clock";
import { secretOf } from "../engine/secrets/secret";
import type { Viewer } from "../engine/view/scope";
import type { World } from "../engine/world";
import { inOrder, nextSerial } from "../parts/forms/entries";
import { isOver, type Consequence, type Consequences } from "../parts/people/consequences";
import { todayIn } from "../parts/time/calendar";

const PAST_KEPT = 30;

export const secretDays = secretOf(v.number(), 128);

/** A consequence as it is given: its term may be so many days. */
export type Reported = Omit<Consequence, "serial" | "at" | "date"> & { days?: number };

export function dated({ days, until, ...rest }: Reported, at: number, clock: Clock) {
  return { ...rest, until: until ?? (days === undefined ? undefined : at + days * clock.secondsPerDay) };
}

export function addConsequence(world: World, { consequences }: Consequences, id: string, given: Reported): void {
  const clock = world.clock();
  const past = inOrder(consequences).filter(([, each]) => isOver(each, clock) && !each.isFatal);
  for (const [old] of past.slice(0, -PAST_KEPT)) delete consequences[old];
  const serial = nextSerial(consequences);
  consequences[id] = { serial, at: clock.now, date: todayIn(world), ...dated(given, clock.now, clock) };
}

/** Undefined if it has no term, or none that this user may know. */
export function daysLeft(viewer: Viewer, each: Consequence): number | undefined {
  const clock = viewer.world.clock();
  const days = secretDays.peek(viewer, each.secretDays);
  const until = days === undefined ? each.until : each.at + days * clock.secondsPerDay;
  return until === undefined ? undefined : dayOf(clock, until) - dayOf(clock);
}
