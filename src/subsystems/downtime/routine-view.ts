import { phrase, type ViewScope } from "../../sdk";
import { controls, tallyView } from "../../sdk/forms";
import { factsView } from "../../sdk/people";
import { characterOf, neededFacts, type Goal } from "./character";
import type { RoutineMove } from "./routine";
import { DEVOTIONS, runNeeded, spellsRenewed } from "./rules";
import { courseForm, ID, LEVEL, progressForm, standingForm, stressForm, type Routine } from "./state";

const MOST_PIPS = 24;

function goalView({ state, offer }: ViewScope<Routine, RoutineMove>, goal: Goal) {
  const { id, needed, weeks, best, toGo } = goal;
  const course = state.courses[id];
  const send = id === LEVEL ? offer("setTraining") : offer("setCourse", id);
  const named = course ? course.needed : goal.byGm ? needed : null;
  return {
    ...goal,
    kind: course && phrase(`downtime.option.goal.${course.goal}`),
    mentor: course?.mentor,
    isDone: toGo === 0,
    pips: Array.from({ length: Math.min(needed ?? weeks, MOST_PIPS) }, (_, index) => index < weeks),
    status:
      needed === null
        ? phrase("downtime.progress.unnamed", { count: weeks })
        : phrase("downtime.progress.named", { weeks, count: needed, best, run: runNeeded(needed) }),
    fields: send && controls(ID, progressForm, { ...goal, needed: named }, send),
    drop: offer("dropCourse", id),
  };
}

export function routineView(scope: ViewScope<Routine, RoutineMove>) {
  const { world, target, state, offer } = scope;
  const character = characterOf(world, target.uuid, state);
  const { downtime, stress } = state;
  const set = offer("set");
  return {
    facts: factsView(scope, target.uuid, neededFacts(world)),
    actions: tallyView(phrase("downtime.field.actions"), character.actions, set, "actions"),
    stress,
    lessStress: stress > 0 && offer("set", "", { stress: stress - 1 }),
    moreStress: offer("set", "", { stress: stress + 1 }),
    streaks: (["prayer", "research"] as const)
      .filter((kind) => character.casts(DEVOTIONS[kind]))
      .map((kind) => ({ kind, count: downtime[kind], next: spellsRenewed(downtime[kind] + 1) })),
    patron: character.means.hasPatron && downtime,
    isTraditionUnknown: character.caster === undefined,
    goals: character.goals.map((goal) => goalView(scope, goal)),
    enrol: offer("enrol"),
    courseFields: controls(ID, courseForm),
    fields: set && { ...controls(ID, standingForm, downtime, set), ...controls(ID, stressForm, state, set) },
  };
}
