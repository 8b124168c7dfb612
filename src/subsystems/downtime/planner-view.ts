import { phrase, type Tree, type ViewScope } from "../../sdk";
import { controls, listControl } from "../../sdk/forms";
import { bonds, quoted } from "../../sdk/people";
import { planFor, type Character } from "./character";
import { ownActions } from "./own-actions";
import { tried, weekBefore } from "./plan-moves";
import type { RoutineMove } from "./routine";
import { costOf, faultsOf, openWeeks } from "./rules";
import { actionForm, ID, KINDS, planKey, SOCIAL, type Action, type Kind, type Party, type Routine } from "./state";
import { actionWords } from "./story";

export const KIND_ICONS: Record<Kind, string> = {
  work: "hammer",
  rest: "bed",
  train: "dumbbell",
  befriend: "user-plus",
  maintain: "heart",
  bully: "hand-fist",
  study: "book-open",
  stalk: "user-secret",
  carouse: "beer-mug-empty",
  prayer: "hands-praying",
  research: "wand-sparkles",
  other: "star",
  errand: "eye",
};

/** For the `downtime/tiles` template. Without a character, as for a week that is past, nothing is flagged. */
export function tilesOf(actions: readonly Action[], character?: Character) {
  const faults = character ? faultsOf(actions, character.means) : [];
  return actions.map((action, index) => ({
    kind: action.kind,
    icon: KIND_ICONS[action.kind],
    words: actionWords(action),
    fault: faults[index] && phrase(`downtime.fault.${faults[index]}`),
  }));
}

function whichView({ world, target, offer }: ViewScope<Routine, RoutineMove>, at: Tree, { kind, who }: Action) {
  const names = (kind === "befriend" && who && bonds.in(world)?.candidates(world, target.uuid, who)) || [];
  const answer = (name: string) => offer("edit", "", { ...at, who: name });
  return names.length > 1 && { names: names.map((name) => ({ name, send: answer(name) })), one: answer(quoted(who)) };
}

function rowsOf(
  scope: ViewScope<Routine, RoutineMove>,
  character: Character,
  week: number,
  actions: readonly Action[],
) {
  const { user, offer } = scope;
  const goals = character.goals.map(({ id, label }) => ({ value: id, label }));
  const tiles = tilesOf(actions, character);
  return actions.map((action, index) => {
    const { kind, course } = action;
    const at = { week, index, kind };
    const send = offer("edit", "", at);
    const { note, who, hasLore, isFree } = controls(ID, actionForm, action, send);
    const choices = goals.some(({ value }) => value === course) ? goals : [{ value: course, label: "–" }, ...goals];
    return {
      ...tiles[index],
      note,
      who: SOCIAL.includes(kind) && who,
      which: whichView(scope, at, action),
      course: kind === "train" && listControl(ID, "course", choices, course, send),
      hasLore: kind === "research" && hasLore,
      isFree: user.isGM && (kind === "prayer" || action.isFree) && isFree,
      isWaived: action.isFree,
      drop: offer("drop", "", at),
    };
  });
}

/** One character's plan for one week, with the controls that change it. */
export function plannerView(scope: ViewScope<Routine, RoutineMove>, character: Character, party: Party, week: number) {
  const { world, target, state, offer } = scope;
  const plan = planFor(party, week, state, character);
  const filed = state.plans[planKey(week)]?.actions ?? [];
  const { means } = character;
  const faults = faultsOf(filed, means);
  const spent = costOf(filed.filter((_, index) => !faults[index]));
  const kinds = KINDS.filter((kind) => kind !== "errand" || means.hasPatron);
  const serves = plan.actions.length > 0;
  const choose = (plan.isAssumed || plan.byGm) && offer("choose", "", { week });
  const choices = ["none", ...kinds.slice(2)].map((value) => ({ value, label: phrase(`downtime.kind.${value}`) }));
  const before = weekBefore(state, party, week);
  const hasGaps = openWeeks(party, world.clock()).some((each) => each > week && !state.plans[planKey(each)]);
  return {
    week,
    ...plan,
    spent,
    allowed: means.actions,
    tiles: tilesOf(plan.actions, character),
    rows: plan.isAway ? [] : rowsOf(scope, character, week, filed),
    palette:
      !plan.isAway &&
      spent < means.actions &&
      kinds.map((kind) => ({
        kind,
        icon: KIND_ICONS[kind],
        send: faultsOf([...filed, tried(kind)], means).at(-1) ? undefined : offer("add", "", { week, kind }),
      })),
    own: ownActions.entries(world).map(({ name: note, about }) => ({
      note,
      about,
      send: faultsOf([...filed, { ...tried("other"), note }], means).at(-1)
        ? undefined
        : offer("add", "", { week, kind: "other", note }),
    })),
    bidding: means.hasPatron && state.downtime.bidding,
    needsErrand: means.hasPatron && !plan.actions.some(({ kind }) => kind === "errand"),
    serve: plan.isAway && means.hasPatron && { serves, send: offer("serve", "", { week }) },
    choice: choose && !plan.isAway && listControl(ID, "choice", choices, plan.actions[2]?.kind ?? "none", choose),
    isPlanned: !plan.isAssumed,
    repeat: !plan.isAway && before.length > 0 && offer("repeat", "", { week }),
    fill: !plan.isAway && hasGaps && filed.length + before.length > 0 && offer("fill", "", { week }),
    fillFrom: filed.length > 0 ? "this" : "last",
    away: !party.adventures.includes(week) && offer("away", "", { week, isAway: !plan.isAway }),
    list: `tes-known-${target.uuid}`,
    known: bonds.in(world)?.known(world, target.uuid) ?? [],
  };
}
