import { actsFor, phrase, recordOf, type Phrase, type Scope } from "../../sdk";
import { isOwed } from "./questions";
import { routine } from "./routine";
import { planKey, type Party } from "./state";

export function weeksAdvice({ world, user, state }: Scope<Party>): Phrase {
  const advice = (key: string) => phrase(`downtime.advice.${key}`);
  if (user.isGM) return advice(Object.values(state.reports).some(isOwed) ? "answer" : "close");
  const mine = Object.values(state.members).filter(({ uuid }) => actsFor(world, user, uuid));
  if (mine.length === 0) return advice("watch");
  const plans = mine.map(({ uuid }) => recordOf(world, routine, uuid)?.plans[planKey(state.week)]);
  if (state.adventures.includes(state.week) || plans.every((plan) => plan?.isAway)) return advice("away");
  return advice(plans.every(Boolean) ? "planned" : "plan");
}
