import { phrase, type Outcome, type Scope } from "../../sdk";
import { owner } from "../../sdk/people";
import { nightsSince } from "../../sdk/time";
import { isUnder, type Body } from "./state";
import { vicesIn } from "./vices";

const VICE_MARKS: Record<string, Outcome<"afflicted">["marks"]> = { alcohol: ["drunk"], opium: ["drugged"] };

function afflictionsOf(scope: Scope<Body>): Outcome[] {
  const { world, state } = scope;
  const common = { kind: "afflicted", who: owner(scope) } as const;
  const held = vicesIn(world).filter(({ id }) => isUnder(state, id, world.clock()));
  return [
    ...held.map(({ id, name }): Outcome => ({
      ...common,
      what: phrase("vigor.underVice", { vice: name }),
      marks: VICE_MARKS[id],
      term: { end: "heals", until: state.vices.until[id] },
      occasion: id,
    })),
    ...(state.afflictions ?? []).map(({ name }) => ({ ...common, what: name, occasion: world.say(name) })),
    ...(state.cleanliness.isSick
      ? [{ ...common, what: phrase("vigor.sickness"), marks: ["sick" as const], occasion: "sick" }]
      : []),
  ];
}

export function outcomesOf(scope: Scope<Body>): Outcome[] {
  const [who, clock] = [owner(scope), scope.world.clock()];
  const { lines = [], at } = scope.state.lastRecovery ?? {};
  const hasRested = at !== undefined && nightsSince(clock, at) <= 1 && lines[0]?.key.startsWith("vigor.log.rested");
  return [
    ...afflictionsOf(scope),
    ...(hasRested ? [{ kind: "rested", who, at, occasion: at } as const] : []),
    ...(isUnder(scope.state, "alcohol", clock) ? [{ kind: "drunk", who } as const] : []),
  ];
}
