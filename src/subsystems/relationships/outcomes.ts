import { phrase, type Due, type Outcome, type Scope, type ViewScope } from "../../sdk";
import { isGone, owner, ownName, someone } from "../../sdk/people";
import { daysInMoon } from "../../sdk/time";
import type { CircleMove } from "./circle";
import { capacitiesOf } from "./moves";
import { holding, isAboutToLapse, isOwed, standingOf, weeksLeft } from "./rules";
import type { Bond, Circle } from "./state";

export function outcomesOf(scope: Scope<Circle>): Outcome[] {
  const who = owner(scope);
  return Object.entries(scope.state.relationships).map(([occasion, bond]) => {
    const kind = phrase(`relationships.option.kind.${bond.kind}`);
    const isPast = standingOf(bond, scope.world.clock()) !== "holds";
    const [name, other] = isOwed(bond.kind) && bond.theyOwe ? [bond.name, who.name] : [who.name, bond.name];
    return {
      kind: "tied",
      who,
      other: someone(bond),
      as: isPast ? phrase("relationships.former", { kind }) : kind,
      text: phrase(`relationships.told.${bond.kind}`, { name, other }),
      occasion,
    };
  });
}

/** What will lapse soon, and for a moon what has. */
export function dueOf(scope: ViewScope<Circle, CircleMove>): Due[] {
  const { world, target, state, offer } = scope;
  const [name, clock] = [ownName(scope), world.clock()];
  const isLiving = ({ uuid }: Bond) => !uuid || !isGone(world, uuid);
  const lapsing = (["friend", "bullied"] as const).flatMap((kind): Due | [] => {
    const bonds = holding(state, kind, clock).filter(([, bond]) => isAboutToLapse(bond, clock) && isLiving(bond));
    const [first] = bonds;
    if (!first) return [];
    const limit = capacitiesOf(world, target.uuid, state)[kind === "friend" ? "friends" : "bullied"].total;
    const payload = { bonds: bonds.slice(0, limit).map(([id]) => id) };
    const tend = limit > 0 ? offer(kind === "friend" ? "maintain" : "bully", "", payload) : undefined;
    const weeks = weeksLeft(first[1], clock);
    const others = bonds.map(([, bond]) => bond.name);
    return {
      id: `${kind} ${first[1].tendedAt}`,
      text: phrase(`relationships.due.${weeks > 0 ? "soon" : "now"}.${kind}`, { name, others, count: others.length }),
      days: (weeks + 1) * clock.daysPerWeek,
      buttons: [{ label: phrase(`relationships.due.tend.${kind}`), offer: tend }],
    };
  });
  const lapsed = Object.entries(state.relationships)
    .filter(
      ([, bond]) =>
        standingOf(bond, clock) === "lapsed" && weeksLeft(bond, clock) >= -clock.weeksPerMoon && isLiving(bond),
    )
    .map(([id, bond]) => ({
      id: `${id} ${bond.tendedAt}`,
      text: phrase(`relationships.due.lapsed.${bond.kind}`, { name, other: bond.name }),
      days: daysInMoon(clock),
      buttons: [{ label: phrase("relationships.due.rebuild"), offer: offer("rebuild", id) }],
    }));
  return [...lapsing, ...lapsed];
}
