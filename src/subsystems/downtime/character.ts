import { phrase, type Word, type World } from "../../sdk";
import { bonds, factOf, type Tradition } from "../../sdk/people";
import { actionsAWeek, assumedActions, gmsChoice, UNTRAINED, weeksToGo, type Means } from "./rules";
import { LEVEL, planKey, type Party, type Plan, type Progress, type Routine } from "./state";

const OWN_FACTS = ["level", "extraAttacks", "stealth", "investigation", "cunningAction"] as const;

export function neededFacts(world: World) {
  return [...OWN_FACTS, ...(bonds.in(world)?.needs ?? [])];
}

/** Something that is being trained for. */
export interface Goal extends Progress {
  id: string;
  label: Word;
  /** Null until the GM has named the weeks. */
  needed: number | null;
  toGo: number | null;
  byGm: boolean;
}

function goalOf(id: string, label: Word, progress: Progress, named: number | null, usual: number | null): Goal {
  const { weeks, run, best } = progress;
  const needed = named ?? usual;
  const byGm = named !== null && usual !== null;
  return { id, label, weeks, run, best, needed, toGo: needed && weeksToGo(progress, needed), byGm };
}

/** What the sheet and the GM's word together make of a character. */
export function characterOf(world: World, uuid: string, routine: Routine) {
  const { downtime: standing, training, courses } = routine;
  const facts = world.facts(uuid);
  const level = factOf(world, uuid, "level").value;
  const isCurrent = training.from === null || training.from === level;
  const usual = Math.max(1, level);
  const goals = [
    goalOf(
      LEVEL,
      phrase("downtime.goalLevel", { level: level + 1 }),
      isCurrent ? training : UNTRAINED,
      isCurrent ? training.needed : null,
      usual,
    ),
    ...Object.entries(courses).map(([id, course]) =>
      goalOf(id, course.name, course, course.needed, course.goal === "ability" ? usual : null),
    ),
  ];
  const actions = actionsAWeek(
    factOf(world, uuid, "extraAttacks"),
    factOf(world, uuid, "cunningAction"),
    standing.actions,
  );
  const hasPatron = standing.patron === "auto" ? facts.warlock === true : standing.patron === "yes";
  const caster = standing.tradition === "auto" ? facts.casterKind : standing.tradition;
  const means: Means = { actions: actions.total, hasPatron, courses: goals.map(({ id }) => id) };
  const runs = goals.filter(({ toGo }) => toGo !== 0).map(({ id, run }) => [id, run] as const);
  return {
    level,
    goals,
    actions,
    means,
    caster,
    casts: (tradition: Tradition) => caster === tradition || caster === "both",
    choice: gmsChoice(routine, hasPatron, Object.fromEntries(runs)),
  };
}
export type Character = ReturnType<typeof characterOf>;

/** The plan that a week would go by: the one on file, or what is assumed of someone who has sent none. */
export function planFor(party: Party, week: number, routine: Routine, character: Character) {
  const filed: Plan | undefined = routine.plans[planKey(week)];
  const isAway = party.adventures.includes(week) || filed?.isAway === true;
  const actions = filed?.actions ?? assumedActions(character.choice);
  return {
    isAway,
    isAssumed: !filed,
    byGm: filed?.byGm ?? false,
    // An adventure leaves no time for anything else, but can itself be the patron's bidding.
    actions: isAway ? actions.filter(({ kind }) => kind === "errand") : actions,
  };
}
