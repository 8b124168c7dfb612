import { phrase, type Due, type Outcome, type Scope, type ViewScope } from "../../sdk";
import { owner, ownName, someone } from "../../sdk/people";
import { moonOf, nightsSince } from "../../sdk/time";
import type { HeartMove } from "./heart";
import { aged, daysToDespair, moonSavesDue, xpDue } from "./rules";
import type { Heart } from "./state";

const NOTICE_DAYS = 7;

export function outcomesOf(scope: Scope<Heart>): Outcome[] {
  const [who, { trueLove: love, lovesickness: sickness }] = [owner(scope), scope.state];
  const told = (key: "loved" | "married") =>
    phrase(`true-love.told.${key}`, { name: who.name, other: love?.name ?? "" });
  const as = phrase(love?.marriage ? "true-love.told.spouse" : "true-love.told.beloved");
  const all: (Outcome | null)[] = [
    love && { kind: "tied", who, other: someone(love), as, text: told("loved") },
    love?.marriage ? { kind: "happened", who, others: [someone(love)], text: told("married") } : null,
    sickness && { kind: "afflicted", who, what: phrase("true-love.told.sickness"), marks: ["sick"] },
  ];
  return all.flatMap((each) => each ?? []);
}

export function dueOf(scope: ViewScope<Heart, HeartMove>): Due[] {
  const { world, user, target, state, offer } = scope;
  const [name, clock, moon] = [ownName(scope), world.clock(), moonOf(world)];
  const { trueLove: love, lovesickness: sickness } = state;
  const all: Due[] = [];

  const saves = moonSavesDue(state, clock, moon);
  if (saves > 0)
    all.push({
      id: `moon ${moon?.lastFull}`,
      text: phrase("true-love.desk.moon", { name, count: saves }),
      isTurn: true,
      buttons: [{ label: phrase("true-love.desk.roll"), offer: offer("moonSave") }],
    });

  if (sickness && !sickness.isAbated) {
    const days = daysToDespair(sickness, clock);
    const text = phrase(days > 0 ? "true-love.desk.despairIn" : "true-love.desk.despair", { name, count: days });
    all.push({ id: `despair ${days > 0}`, text, days, isGrave: true });
  }

  if (love?.marriage) {
    const marriage = aged(love.marriage, love, clock);
    const xp = xpDue(marriage, world.facts(target.uuid).xpPerGold);
    const days = clock.daysPerYear - nightsSince(clock, marriage.yearBegan);
    const data = { name, other: love.name, xp, count: days };
    if (xp > 0 && user.isGM) {
      const award = { label: phrase("true-love.desk.award", data), offer: offer("award", "", { xp }) };
      all.push({ id: `worth ${xp}`, text: phrase("true-love.desk.worth", data), days: 0, buttons: [award] });
    }
    if (days <= NOTICE_DAYS)
      all.push({ id: `year ${marriage.yearBegan}`, text: phrase("true-love.desk.anniversary", data), days });
  }
  return all;
}
