import type { Turn } from "../../engine/procedure";
import { inOrder } from "../../parts/entries";
import { sidesIn, standing } from "../../parts/fray/state";
import { sum } from "../../parts/tally";
import type { Interruption, Melee } from "./state";

/** In the order of the d12. */
export const EVENTS = [
  "bystander",
  "beast",
  "trip",
  "weather",
  "fire",
  "rage",
  "turncoat",
  "authority",
  "reinforcements",
  "fatigue",
  "scavengers",
  "wonder",
] as const;
export type Event = (typeof EVENTS)[number];

export const eventOf = ({ face }: Pick<Interruption, "face">): Event => EVENTS[face - 1] ?? "bystander";

/** Whom an event could befall. */
export function candidates(melee: Melee, event: Event): string[] {
  const lists: Partial<Record<Event, ReturnType<typeof standing>>> = {
    trip: standing(melee),
    rage: inOrder(melee.fighters).filter(([, { status, isTaken }]) => status === "down" && !isTaken),
    turncoat: standing(melee).filter(([, { isPc }]) => !isPc),
  };
  return (lists[event] ?? []).map(([seat]) => seat);
}

export function reinforcementsFor(melee: Melee, side: number): number {
  return Math.max(1, Math.floor(standing(melee).filter(([, each]) => each.side === side).length / 3));
}

/** Rolls all that an event leaves to chance, so that the GM can tell it, or change it, before it takes effect. */
export async function interruptionOn({ state, dice }: Turn<Melee>, face: number, byGm = false): Promise<Interruption> {
  const event = eventOf({ face });
  const seats = candidates(state, event);
  const seat = seats.length > 0 ? await dice.pick(seats) : null;
  const side = event === "reinforcements" ? await dice.pick(sidesIn(state)) : null;
  const count =
    side !== null ? reinforcementsFor(state, side) : event === "scavengers" ? sum(await dice.roll(2, 6)) : 0;
  return { face, byGm, seat, side, count, complies: {} };
}
