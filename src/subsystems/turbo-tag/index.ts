import { combatPlay, combatSubsystem } from "../../sdk/combat";
import { called } from "./countdown";
import { kit } from "./kit";
import { moves, step } from "./moves";
import { tagSchema } from "./state";
import { tagAdvice, tagView } from "./view";

export const tag = combatPlay(kit, {
  id: "tag",
  schema: tagSchema,
  begin: (combat) => ({ ...combat, isCounting: false }),
  moves,
  awaited: (scope) =>
    scope.state.isCounting ? called(scope.state).flatMap(([, each]) => (each.deed ? [] : each)) : step.awaited(scope),
  advice: tagAdvice,
  view: tagView,
});

export const turboTag = combatSubsystem(kit, tag, { icon: "gauge-high", order: 180 });
