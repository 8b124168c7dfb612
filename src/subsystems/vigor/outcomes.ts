import type { Outcome, Scope } from "../../sdk";
import { owner } from "../../sdk/people";
import { nightsSince } from "../../sdk/time";
import type { Body } from "./state";
import { isUnder } from "./state";

export function outcomesOf(scope: Scope<Body>): Outcome[] {
  const [who, clock] = [owner(scope), scope.world.clock()];
  const { lines = [], at } = scope.state.lastRecovery ?? {};
  const hasRested = at !== undefined && nightsSince(clock, at) <= 1 && lines[0]?.key.startsWith("vigor.log.rested");
  return [
    ...(hasRested ? [{ kind: "rested", who, at, occasion: at } as const] : []),
    ...(isUnder(scope.state, "alcohol", clock) ? [{ kind: "drunk", who } as const] : []),
  ];
}
