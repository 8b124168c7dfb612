import {
  defineRecord,
  isGM,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type MoveName,
  type Turn,
} from "../../sdk";
import { entryMoves } from "../../sdk/forms";
import { isOwner, isSameText, ownName } from "../../sdk/people";
import { characterOf } from "./character";
import { planMoves } from "./plan-moves";
import { routineView } from "./routine-view";
import { UNTRAINED } from "./rules";
import type { Progress, Routine } from "./state";
import { courseForm, ID, progressForm, routineSchema, standingForm, stressForm } from "./state";

const move = movesOf<Routine>();
const onCourse = entryMoves("course", (state: Routine) => state.courses);

function logged({ log, world, target }: Turn<Routine>, key: string, goal = ""): void {
  log(`downtime.log.${key}`, { name: ownName({ world, target }), goal });
}

/** Whichever figure the GM has just typed stands, and the other two make room for it. */
function setProgress(progress: Progress, given: Partial<Progress>): void {
  Object.assign(progress, given);
  progress.best = Math.min(given.weeks ?? Infinity, given.best ?? Math.max(progress.best, progress.run));
  progress.run = Math.min(progress.run, progress.best);
  progress.weeks = Math.max(progress.weeks, progress.best);
}

const routineMoves = {
  ...planMoves,
  set: move({
    payload: v.partial(v.object({ ...standingForm.entries, ...stressForm.entries })),
    may: isGM,
    make(turn, { stress, ...standing }) {
      turn.state.stress = stress ?? turn.state.stress;
      Object.assign(turn.state.downtime, standing);
      logged(turn, "set");
    },
  }),
  setTraining: move({
    payload: v.partial(progressForm),
    may: isGM,
    make(turn, given) {
      const { world, target, state } = turn;
      const { level } = characterOf(world, target.uuid, state);
      if (state.training.from !== level) state.training = { ...UNTRAINED, needed: null, from: level };
      setProgress(state.training, given);
      logged(turn, "set");
    },
  }),
  enrol: move({
    payload: courseForm,
    may: isOwner,
    make(turn, course) {
      if (course.goal === "ability" && !course.mentor) refuse("downtime.refused.noMentor");
      const twin = Object.values(turn.state.courses).find(
        ({ goal, name }) => goal === course.goal && isSameText(name, course.name),
      );
      if (twin) {
        twin.mentor = course.mentor || twin.mentor;
        return logged(turn, "enrolled", twin.name);
      }
      if (Object.keys(turn.state.courses).length >= LIMITS.roster) refuse("core.roster.full", { limit: LIMITS.roster });
      turn.state.courses[turn.newId()] = { ...course, ...UNTRAINED, needed: null };
      logged(turn, "enrolled", course.name);
    },
  }),
  setCourse: onCourse(v.partial(progressForm), isGM, (course, given, turn) => {
    setProgress(course, given);
    logged(turn, "set");
  }),
  dropCourse: onCourse(NO_PAYLOAD, isOwner, ({ name }, _, turn) => {
    delete turn.state.courses[turn.subject];
    logged(turn, "droppedCourse", name);
  }),
};

export type RoutineMove = MoveName<typeof routineMoves>;

/** One character's plans, and what their weeks have added up to. */
export const routine = defineRecord({
  id: "routine",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: routineSchema,
  moves: routineMoves,
  title: (scope) => phrase("downtime.routine", { name: ownName(scope) }),
  advice: (scope) => phrase(isOwner(scope) ? "downtime.advice.routine" : "downtime.advice.routineOfOther"),
  view: routineView,
});
