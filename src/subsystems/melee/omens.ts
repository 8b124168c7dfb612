import { phrase, type Turn, type Word, type World } from "../../sdk";
import { sidesIn, standing } from "../../sdk/combat";
import { inOrder, sum } from "../../sdk/forms";
import { rowFor, tableOf } from "../../sdk/tables";
import { ID, type Interruption, type Melee } from "./state";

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

const [first, ...rest] = EVENTS;
export const interruptions = tableOf<Event>(
  ID,
  "interruption",
  [{ id: first, from: 1, to: 1 }, ...rest.map((id, index) => ({ id, from: index + 2, to: index + 2 }))],
  ({ id }) => phrase(`melee.event.${id}.name`),
);

export function eventName(world: World, { face, drawn }: Pick<Interruption, "face" | "drawn">): Word {
  const rows = interruptions.rows(world);
  return drawn ?? interruptions.label(rows[face - 1] ?? rows[0]);
}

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

export async function rollInterruption(turn: Turn<Melee>): Promise<Interruption> {
  const drawn = await interruptions.drawn(turn);
  if (drawn) return { ...(await interruptionOn(turn, 1)), drawn };
  const [rolled = 1] = await turn.dice.rollOpenly(1, 12);
  const face = EVENTS.indexOf(rowFor(interruptions.rows(turn.world), rolled).id) + 1;
  return { ...(await interruptionOn(turn, face)), ...(face !== rolled && { rolled }) };
}
