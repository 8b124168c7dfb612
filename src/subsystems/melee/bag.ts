import { GRADES, standing, traitsIn, type Recruit } from "../../sdk/combat";
import { factor, tally, ticked, type Tally } from "../../sdk/forms";
import { EDGES, ID, IMPAIRMENTS, traitsForm, type Brawler, type Melee } from "./state";

/** The one token that is nobody's. */
export const INTERRUPTION = "interruption";

const weights = <Fact extends string>(facts: readonly Fact[], weight: number) =>
  Object.fromEntries(facts.map((fact) => [fact, weight])) as Record<Fact, number>;

export function tokensOf(who: Pick<Recruit, "isPc" | "grade" | "traits"> & { lost?: number }): Tally {
  const traits = traitsIn(traitsForm, who);
  const own = who.isPc
    ? [factor("melee.factor.self", 1), ...ticked(ID, weights(EDGES, 1), traits)]
    : [factor(`fray.option.grade.${who.grade}`, 1 + GRADES.indexOf(who.grade)), ...ticked(ID, { armed: 1 }, traits)];
  const extras = who.lost ? [factor("melee.factor.lost", -who.lost)] : [];
  return tally([...own, ...ticked(ID, weights(IMPAIRMENTS, -1), traits)], {
    override: traits.override,
    atLeast: 1,
    extras,
  });
}

export function inBag(brawler: Brawler): number {
  return Math.max(0, tokensOf(brawler).total - (brawler.thisRound.drawn ?? 0));
}

/** By seat. Those of the downed and the fled would only be passed over, so they are left out. */
export function bagOf(melee: Melee): string[] {
  return [...standing(melee).flatMap(([seat, brawler]) => Array<string>(inBag(brawler)).fill(seat)), INTERRUPTION];
}
