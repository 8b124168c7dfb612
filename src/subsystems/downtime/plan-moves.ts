import { isGM, keySchema, movesOf, phrase, refuse, v, type Schema, type Scope, type Turn, type World } from "../../sdk";
import { toggle, wholeNumber } from "../../sdk/forms";
import { isOwner, ownName } from "../../sdk/people";
import { characterOf, planFor } from "./character";
import { mustBeOpen, partyWith } from "./parties";
import { actionOf, assumedActions, faultsOf, openWeeks } from "./rules";
import type { Action, Party, Plan, Routine } from "./state";
import { actionForm, actionsSchema, KINDS, LEVEL, MOST_ACTIONS, planKey, weekSchema } from "./state";

const move = movesOf<Routine>();
const kindSchema = v.picklist(KINDS);
/** The kind is sent along, so that a click on a row that has since moved does nothing. */
const onAction = { week: weekSchema, index: wholeNumber(0, MOST_ACTIONS), kind: kindSchema };

export function file(routine: Routine, week: number, plan: Partial<Plan>): void {
  const { actions = [], isAway = false, byGm = false } = structuredClone(plan);
  if (actions.length > 0 || isAway) routine.plans[planKey(week)] = { actions, isAway, byGm };
  else delete routine.plans[planKey(week)];
}

/** What the character will have done last when `week` comes. */
export function weekBefore(routine: Routine, party: Party, week: number): Action[] {
  for (let earlier = week - 1; earlier >= party.week; earlier--) {
    const plan = routine.plans[planKey(earlier)];
    if (plan && !plan.isAway) return plan.actions;
  }
  return routine.lastActions;
}

/** Gives each unplanned week from `from` on these actions, or those of the week before it. Says whether there was any to give. */
export function fillMoon(world: World, routine: Routine, party: Party, from: number, actions?: Action[]): boolean {
  const weeks = openWeeks(party, world.clock()).filter((week) => week >= from && !routine.plans[planKey(week)]);
  for (const week of weeks) file(routine, week, { actions: actions ?? weekBefore(routine, party, week) });
  return weeks.some((week) => routine.plans[planKey(week)]);
}

/** A move on the plan for one open week. `make` gives the new plan. */
function onPlan<Payload extends { week: number }>(
  payload: Schema<Payload>,
  make: (plan: Plan, payload: Payload, turn: Turn<Routine>, party: Party) => Partial<Plan>,
  may: (scope: Scope<Routine>) => boolean = isOwner,
) {
  return move({
    payload,
    may,
    make(turn, given) {
      const { world, target, state, log } = turn;
      const name = ownName({ world, target });
      const party = partyWith(world, target.uuid) ?? refuse("downtime.refused.noParty", { name });
      mustBeOpen(world, party, given.week);
      const plan = state.plans[planKey(given.week)] ?? { actions: [], isAway: false, byGm: false };
      file(state, given.week, make({ ...plan, byGm: false }, given, turn, party));
      log("downtime.log.planned", { name, week: given.week });
    },
  });
}

function mustBeLegal({ world, target, state }: Turn<Routine>, actions: readonly Action[], from = 0): void {
  const faults = faultsOf(actions, characterOf(world, target.uuid, state).means);
  const index = faults.findIndex((fault, at) => fault && at >= from);
  const action = actions[index];
  if (!action) return;
  const why = phrase(`downtime.fault.${faults[index]}`);
  refuse("downtime.refused.illegal", { action: phrase(`downtime.kind.${action.kind}`), why });
}

function actionAt({ actions }: Plan, { index, kind }: { index: number; kind: string }): Action {
  const action = actions[index];
  return action?.kind === kind ? action : refuse("core.refused.stale");
}

function mustNotWaive({ user }: Turn<Routine>, actions: readonly { isFree?: boolean }[]): void {
  if (!user.isGM && actions.some(({ isFree }) => isFree)) refuse("core.refused.gmOnly");
}

/** A second Something else has yet to be described, and so must not count as the first again. */
export function tried(kind: Action["kind"], course?: string): Action {
  return { ...actionOf(kind, course), note: kind === "other" ? "\u0000" : "" };
}

export const planMoves = {
  plan: onPlan(v.object({ week: weekSchema, actions: actionsSchema }), (_, { actions }, turn) => {
    mustNotWaive(turn, actions);
    mustBeLegal(turn, actions);
    return { actions };
  }),

  add: onPlan(
    v.object({ week: weekSchema, kind: kindSchema, note: actionForm.entries.note }),
    (plan, { kind, note }, turn) => {
      const { goals } = characterOf(turn.world, turn.target.uuid, turn.state);
      const course = kind === "train" ? (goals.find(({ run, toGo }) => run > 0 && toGo !== 0)?.id ?? LEVEL) : LEVEL;
      mustBeLegal(turn, [...plan.actions, { ...tried(kind, course), ...(note && { note }) }], plan.actions.length);
      return { ...plan, actions: [...plan.actions, { ...actionOf(kind, course), note }] };
    },
  ),

  edit: onPlan(
    v.object({ ...onAction, ...v.partial(v.object({ ...actionForm.entries, course: keySchema })).entries }),
    (plan, given, turn) => {
      const action = actionAt(plan, given);
      mustNotWaive(turn, [given]);
      Object.assign(action, v.parse(v.partial(actionForm), given), { course: given.course ?? action.course });
      return plan;
    },
  ),

  drop: onPlan(v.object(onAction), (plan, given) => {
    const action = actionAt(plan, given);
    return { ...plan, actions: plan.actions.filter((each) => each !== action) };
  }),

  repeat: onPlan(v.object({ week: weekSchema }), (_, { week }, { state }, party) => {
    const actions = weekBefore(state, party, week);
    return actions.length > 0 ? { actions } : refuse("downtime.refused.noLastWeek");
  }),

  fill: onPlan(v.object({ week: weekSchema }), (plan, { week }, { state, world }, party) => {
    const shown = plan.isAway || plan.actions.length === 0 ? undefined : plan.actions;
    if (!fillMoon(world, state, party, week, shown)) refuse("downtime.refused.nothingToFill");
    return state.plans[planKey(week)] ?? plan;
  }),

  away: onPlan(v.object({ week: weekSchema, isAway: toggle(true) }), (plan, { isAway }) => ({ ...plan, isAway })),

  /** For an adventuring week, in which nothing else is planned. */
  serve: onPlan(v.object({ week: weekSchema, serves: toggle(true) }), (plan, { week, serves }, turn, party) => {
    const { isAway } = planFor(party, week, turn.state, characterOf(turn.world, turn.target.uuid, turn.state));
    if (!isAway) refuse("core.refused.stale");
    const others = plan.actions.filter(({ kind }) => kind !== "errand");
    return { isAway: plan.isAway || others.length === 0, actions: serves ? [actionOf("errand"), ...others] : others };
  }),

  choose: onPlan(
    v.object({ week: weekSchema, choice: v.picklist([...KINDS, "none"]) }),
    (_, { choice }, turn) => {
      const usual = characterOf(turn.world, turn.target.uuid, turn.state).choice;
      const actions = assumedActions(choice === "none" ? undefined : choice === usual?.kind ? usual : actionOf(choice));
      return { actions, byGm: true };
    },
    isGM,
  ),
};
