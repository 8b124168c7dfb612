// What a party lives on, in days for all of them.
import { actsFor, phrase, type Due, type ViewScope } from "../../sdk";
import { controls } from "../../sdk/forms";
import type { Clock } from "../../sdk/time";
import type { JourneyMove } from "./journey-moves";
import { supplyForm, titleOf, type Journey, type Supply } from "./journey-state";
import { ID, WATCHES_A_DAY } from "./rules";

const WARNING_DAYS = 2;

/** By the clock, or by the journey's own watches where those have gone further. */
export function daysLeft({ days, at, watch }: Supply, { watches }: Journey, clock: Clock): number {
  const used = Math.max(0, (clock.now - at) / clock.secondsPerDay, (watches - watch) / WATCHES_A_DAY);
  return Math.max(0, Math.ceil(days - used));
}

export function suppliesView({ world, state, offer }: ViewScope<Journey, JourneyMove>) {
  return Object.entries(state.supplies).map(([id, supply]) => {
    const [days, send] = [daysLeft(supply, state, world.clock()), offer("supply", "", { name: supply.name })];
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
    const days = daysLeft(supply, state, world.clock());
    const data = { title: titleOf(state), name: supply.name, count: days };
    const text = phrase(days > 0 ? "exploration.due.low" : "exploration.due.out", data);
    return days <= WARNING_DAYS ? { id: `${id} ${supply.at} ${days > 0}`, text, days } : [];
  });
}
