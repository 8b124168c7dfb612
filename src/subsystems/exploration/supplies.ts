// What a party lives on, in days for all of them.
import { actsFor, phrase, type Due, type ViewScope, type World } from "../../sdk";
import { controls } from "../../sdk/forms";
import type { JourneyMove } from "./journey-moves";
import { supplyForm, titleOf, type Journey, type Supply } from "./journey-state";
import { roadSecondsIn } from "./road-time";
import { ID, WATCHES_A_DAY } from "./rules";

const WARNING_DAYS = 2;

/** By the journey's own watches, and by the time that passes apart from any journey. */
export function daysLeft(supply: Supply, journey: Journey, world: World): number {
  const { now, secondsPerDay } = world.clock();
  const onRoads = Math.max(0, roadSecondsIn(world) - supply.roadSeconds);
  const idle = (Math.max(0, now - supply.at - onRoads) * WATCHES_A_DAY) / secondsPerDay;
  const clocked = journey.clocked - supply.clocked;
  // The GM may move the clock by hand for the watches that left it alone, so those overlap with idle time.
  const used = clocked + Math.max(idle, journey.watches - supply.watch - clocked);
  return Math.max(0, Math.ceil(supply.days - used / WATCHES_A_DAY));
}

export function suppliesView({ world, state, offer }: ViewScope<Journey, JourneyMove>) {
  return Object.entries(state.supplies).map(([id, supply]) => {
    const [days, send] = [daysLeft(supply, state, world), offer("supply", "", { name: supply.name })];
    const field = send && {
      ...controls(ID, supplyForm, { days }, send).days,
      label: phrase("exploration.supplyDays", { name: supply.name }),
    };
    return { id, name: supply.name, days, isLow: days <= WARNING_DAYS, field, remove: offer("forgo", id) };
  });
}

export function dueOf({ world, user, state }: ViewScope<Journey, JourneyMove>): Due[] {
  if (!user.isGM && !state.travellers.some(({ uuid }) => actsFor(world, user, uuid))) return [];
  return Object.entries(state.supplies).flatMap(([id, supply]) => {
    const days = daysLeft(supply, state, world);
    const data = { title: titleOf(state), name: supply.name, count: days };
    const text = phrase(days > 0 ? "exploration.due.low" : "exploration.due.out", data);
    return days <= WARNING_DAYS ? { id: `${id} ${supply.at} ${days > 0}`, text, days } : [];
  });
}
