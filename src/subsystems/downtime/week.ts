import { phrase, recordOf, type Viewer, type Word } from "../../sdk";
import { bonds, currentName, type SheetChange, type Visitor } from "../../sdk/people";
import { characterOf, planFor, type Character, type Goal } from "./character";
import { routine as routineRecord } from "./routine";
import {
  afterWeek,
  clocksAround,
  DEVOTIONS,
  faultsOf,
  RESTED_SPELL,
  runNeeded,
  spellsRenewed,
  streakAfter,
  weeksToGo,
} from "./rules";
import type { Remark, Report, Routine } from "./state";
import { LEVEL, planKey, type Action, type Kind, type Member, type Party } from "./state";

export function remark(tone: Remark["tone"], key: string, data?: Record<string, Word>): Remark {
  return { tone, text: phrase(`downtime.remark.${key}`, data) };
}

/** A week in the living: the preview does this to a copy, and the close to the record. */
interface Living {
  routine: Routine;
  character: Character;
  actions: Action[];
  has: (kind: Kind) => boolean;
  remarks: Remark[];
  sheetChanges: SheetChange[];
}

export function goalRemark({ label: goal, weeks, needed, toGo }: Goal): Remark {
  if (needed === null || toGo === null) return remark("plain", "unnamed", { goal, count: weeks });
  return toGo === 0 ? remark("good", "trained", { goal }) : remark("plain", "training", { goal, count: toGo });
}

function train({ routine, character, actions, remarks }: Living): void {
  const chosen = actions.find(({ kind }) => kind === "train")?.course;
  for (const goal of character.goals) {
    const progress = afterWeek(goal, goal.id === chosen);
    const { needed } = goal;
    if (goal.id !== LEVEL) Object.assign(routine.courses[goal.id] ?? {}, progress);
    else if (goal.id === chosen || goal.run > 0)
      routine.training = { ...progress, needed: goal.byGm ? needed : null, from: character.level };

    if (goal.id === chosen)
      remarks.push(goalRemark({ ...goal, ...progress, toGo: needed && weeksToGo(progress, needed) }));
    else if (goal.run > 0 && needed !== null && goal.best < runNeeded(needed))
      remarks.push(remark("bad", "runBroken", { goal: goal.label, count: goal.run }));
    else if (goal.id === LEVEL && goal.weeks > 0 && goal.toGo !== null && goal.toGo <= 1)
      remarks.push(goalRemark(goal));
  }
}

function devote({ routine: { downtime }, character, has, remarks, sheetChanges }: Living): void {
  for (const kind of ["prayer", "research"] as const) {
    const [before, tradition] = [downtime[kind], DEVOTIONS[kind]];
    const count = (downtime[kind] = streakAfter(before, has(kind)));
    const level = spellsRenewed(count);
    if (level !== null && character.caster === undefined) remarks.push(remark("plain", "noTradition"));
    if (!character.casts(tradition)) continue;
    if (level !== null) sheetChanges.push({ kind: "renew", tradition, level });
    if (level !== null) remarks.push(remark("good", kind, { count, level }));
    else if (before > 0) remarks.push(remark("bad", `${kind}Broken`, { count: before }));
  }
}

function unwind({ routine, has, remarks }: Living): void {
  const stress = Math.max(0, routine.stress - Number(has("carouse")) - Number(has("prayer")));
  if (stress < routine.stress) remarks.push(remark("good", "stress", { stress }));
  routine.stress = stress;
}

function serve({ routine: { downtime }, character, has, remarks }: Living): void {
  if (!character.means.hasPatron) return;
  if (!has("errand")) remarks.push(remark("bad", downtime.isOutOfFavour ? "outOfFavour" : "favourLost"));
  else if (downtime.isOutOfFavour) remarks.push(remark("good", "favourWon"));
  downtime.isOutOfFavour = !has("errand");
}

function getBy({ actions, has, remarks, sheetChanges }: Living, isAway: boolean): void {
  if (has("rest")) sheetChanges.unshift({ kind: "rest", level: RESTED_SPELL });
  if (!has("work") && !isAway) remarks.push(remark("bad", "noWork"));
  if (actions.some(({ kind, hasLore }) => kind === "research" && hasLore)) remarks.push(remark("plain", "lore"));
  if (has("carouse")) remarks.push(remark("plain", "surprise"));
  if (has("prayer")) remarks.push(remark("plain", "dreams"));
}

/** One member's week, and what their sheet is owed. Undefined for an actor that is gone or unreadable. */
export function liveWeek(hands: Visitor, party: Party, member: Member, days: number) {
  const { world } = hands;
  const { uuid } = member;
  const routine = hands.edit(routineRecord, uuid);
  if (!routine) return undefined;
  const character = characterOf(world, uuid, routine);
  const plan = planFor(party, party.week, routine, character);
  const faults = faultsOf(plan.actions, character.means);
  const actions = plan.actions.filter((_, index) => !faults[index]);
  const remarks = plan.actions.flatMap(({ kind }, index) => {
    const words = { action: phrase(`downtime.kind.${kind}`), why: phrase(`downtime.fault.${faults[index]}`) };
    return faults[index] ? [remark("bad", "dropped", words)] : [];
  });
  const has = (wanted: Kind) => actions.some(({ kind }) => kind === wanted);
  const living: Living = { routine, character, actions, has, remarks, sheetChanges: [] };
  for (const part of [serve, train, devote, unwind]) part(living);
  const clocks = clocksAround(party, world.clock(), days);
  remarks.push(...(bonds.in(world)?.spend(hands, uuid, actions, clocks) ?? []));
  getBy(living, plan.isAway);

  if (!plan.isAway) routine.lastActions = actions;
  delete routine.plans[planKey(party.week)];
  const report: Report = { uuid, name: currentName(world, member), ...plan, actions, remarks, outcome: "" };
  return { report, sheetChanges: living.sheetChanges };
}

export function forecast({ world, user }: Viewer, party: Party, member: Member, days: number): Report | undefined {
  let ids = 0;
  const hands: Visitor = {
    world,
    user,
    newId: () => `preview${ids++}`,
    edit: (record, uuid) => structuredClone(recordOf(world, record, uuid)),
  };
  return liveWeek(hands, party, member, days)?.report;
}
