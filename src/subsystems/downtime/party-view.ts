import { actsFor, address, attempt, look, phrase, type ViewScope } from "../../sdk";
import { controls, inOrder } from "../../sdk/forms";
import { consequencesView, factsView, heirOf, knownView, wholeParty } from "../../sdk/people";
import { characterOf, neededFacts, planFor } from "./character";
import { ownActions } from "./own-actions";
import { partyWith } from "./parties";
import type { PartyMove } from "./party";
import { KIND_ICONS, plannerView, tilesOf } from "./planner-view";
import { isOwed } from "./questions";
import { routine } from "./routine";
import { daysLeft, isTooFarBehind, openWeeks, weeksBehind } from "./rules";
import { ID, KINDS, outcomeForm, partyForm, planKey, type Party, type Remark, type Report } from "./state";
import { actionWords, asSeen } from "./story";
import { forecast } from "./week";

const TONE_ICONS: Record<Remark["tone"], string> = {
  good: "circle-check",
  bad: "triangle-exclamation",
  plain: "angle-right",
};

/** The window has them all. */
const QUESTIONS_ON_CARD = 5;

/** A member of the party and a week. */
export interface Cell {
  seat: string;
  week: number;
}

function remarksView(remarks: readonly Remark[]) {
  return remarks.map((each) => ({ ...each, icon: TONE_ICONS[each.tone] }));
}

export function seatsOf(scope: ViewScope<Party, PartyMove>) {
  const { world, user, state } = scope;
  return Object.entries(state.members).map(([seat, member]) => {
    const person = knownView(world, member);
    const { value: record, problem } = attempt(() => look(scope, routine, member.uuid));
    const own = record && { record, character: characterOf(world, member.uuid, record.state) };
    const isMine = actsFor(world, user, member.uuid);
    const consequences = consequencesView(scope, member.uuid);
    return {
      seat,
      member,
      person,
      own,
      isMine,
      consequences,
      problem: person.isMissing || !isMine ? undefined : problem,
    };
  });
}
export type Seat = ReturnType<typeof seatsOf>[number];

function cellOf(party: Party, { own }: Seat, week: number) {
  if (!own) return undefined;
  const plan = planFor(party, week, own.record.state, own.character);
  // What is assumed depends on how the weeks before it go.
  const isBlank = plan.isAssumed && week > party.week;
  return { ...plan, tiles: isBlank ? [] : tilesOf(plan.actions, own.character) };
}

function previewOf(scope: ViewScope<Party, PartyMove>, seats: readonly Seat[]) {
  const days = daysLeft(scope.state, scope.world.clock());
  return seats.flatMap(({ seat, member, person }) => {
    const remarks = forecast(scope, scope.state, member, days)?.remarks ?? [];
    return remarks.length > 0 ? [{ seat, person, remarks: remarksView(remarks) }] : [];
  });
}

function reportView({ world, user, offer }: ViewScope<Party, PartyMove>, seat: string, told: Report) {
  const report = asSeen(told, actsFor(world, user, told.uuid));
  const tell = offer("tell", seat);
  return {
    ...report,
    seat,
    person: knownView(world, report),
    tiles: tilesOf(report.actions),
    described: report.actions.filter(({ who, note }) => who || note).map(actionWords),
    isOwed: tell && isOwed(report),
    // Only for one of an earlier week.
    ofWeek: undefined,
    letGo: undefined,
    share: offer("share", seat),
    remarks: remarksView(report.remarks),
    field: tell && controls(ID, outcomeForm, report, tell).outcome,
  };
}

function reportsOf(scope: ViewScope<Party, PartyMove>) {
  return Object.entries(scope.state.reports).map(([seat, report]) => reportView(scope, seat, report));
}

/** Of earlier weeks, newest first. Players are shown only the answers. */
function questionsView(scope: ViewScope<Party, PartyMove>, most = Infinity) {
  const { world, user, state, offer } = scope;
  const isShown = (question: Report) => user.isGM || asSeen(question, actsFor(world, user, question.uuid)).outcome;
  const all = inOrder(state.questions).filter(([, question]) => isShown(question));
  const shown = all.reverse().slice(0, user.isGM ? most : undefined);
  return {
    list: shown.map(([id, question]) => {
      const view = reportView(scope, id, question);
      return { ...view, ofWeek: question.week, letGo: view.isOwed && offer("letGo", id) };
    }),
    more: all.length - shown.length,
    owed: all.filter(([, question]) => isOwed(question)).length,
    letGo: offer("letGo"),
  };
}

/** For the GM, who alone may know of a death, and who may expect them back. */
function departedView({ world, user, offer }: ViewScope<Party, PartyMove>, seats: readonly Seat[]) {
  const gone = user.isGM ? wholeParty(world).filter(({ isDeparted }) => isDeparted) : [];
  return seats.flatMap(({ seat, member, person }) => {
    if (!gone.some(({ uuid }) => uuid === member.uuid)) return [];
    const uuid = heirOf(world, member.uuid);
    const isDue = uuid && uuid !== member.uuid && !partyWith(world, uuid);
    const heir = isDue ? { name: world.nameOf(uuid), join: offer("join", "", { uuid }) } : undefined;
    return { seat, name: person.name, leave: offer("leave", seat), heir };
  });
}

function common(scope: ViewScope<Party, PartyMove>, seats: readonly Seat[]) {
  const { world, state, offer } = scope;
  const clock = world.clock();
  const days = daysLeft(state, clock);
  const routines = seats.flatMap(({ own }) => own?.record.state ?? []);
  const isIdle = (week: number) =>
    routines.some(
      ({ plans, lastActions }) =>
        !plans[planKey(week)] && (lastActions.length > 0 || (week > state.week && plans[planKey(state.week)])),
    );
  const closing = (count: number) => ({
    send: offer("close", "", { days: count }),
    label: phrase(count > 0 ? "downtime.closeWithTime" : "downtime.closeAlone", { week: state.week, count }),
    hint: count === 0 && days > 0 && phrase("downtime.leavingHint"),
  });
  const reports = reportsOf(scope);
  const preview = previewOf(
    scope,
    seats.filter(({ isMine }) => isMine),
  );
  return {
    week: state.week,
    lastWeek: state.week - 1,
    guide: { kinds: KINDS.map((kind) => ({ kind, icon: KIND_ICONS[kind] })), own: ownActions.entries(world) },
    isAdventure: state.adventures.includes(state.week),
    preview,
    warnings: preview.flatMap(({ remarks }) => remarks).filter(({ tone }) => tone === "bad").length,
    reports,
    owed: reports.filter((report) => report.isOwed).length,
    repeat: isIdle(state.week) && offer("repeat"),
    fill: openWeeks(state, clock).some(isIdle) && offer("fill"),
    ask: { isAsking: state.isAsking, send: offer("ask", "", { isAsking: !state.isAsking }) },
    behind: { count: weeksBehind(state, clock), isTooFar: isTooFarBehind(state, clock), send: offer("today") },
    departed: departedView(scope, seats),
    close: closing(days),
    closeOtherwise: closing(days > 0 ? 0 : clock.daysPerWeek),
  };
}

/** The card: everyone's week at a glance, and a player's own planner for each week of the moon. */
export function cardView(scope: ViewScope<Party, PartyMove>) {
  const { world, user, state, ended } = scope;
  const seats = seatsOf(scope);
  if (ended) return { ended, lastWeek: state.week - 1, reports: reportsOf(scope) };
  const weeks = openWeeks(state, world.clock());
  return {
    ...common(scope, seats),
    questions: questionsView(scope, QUESTIONS_ON_CARD),
    isGM: user.isGM,
    rows: seats.map((each) => ({ ...each, own: !!each.own, cell: cellOf(state, each, state.week) })),
    mine: seats.flatMap(({ seat, member, person, own, isMine }) =>
      own && isMine && !user.isGM
        ? {
            seat,
            person,
            facts: factsView(scope, member.uuid, neededFacts(world)),
            planners: weeks.map((week) => plannerView(own.record, own.character, state, week)),
          }
        : [],
    ),
  };
}

/** The window: the grid of members by weeks, and the planner for the chosen cell. */
export function gridView(scope: ViewScope<Party, PartyMove>, asked: Cell | undefined) {
  const { world, state, offer } = scope;
  const seats = seatsOf(scope);
  const weeks = openWeeks(state, world.clock());
  const editable = seats.filter(({ own, isMine }) => own && isMine);
  const chosen = editable.find(({ seat }) => seat === asked?.seat) ?? editable[0];
  const week = weeks.find((each) => each === asked?.week) ?? state.week;
  const rename = offer("rename");
  return {
    ...common(scope, seats),
    questions: questionsView(scope),
    at: address(scope.target),
    hasLast: Object.keys(state.reports).length > 0,
    weeks: weeks.map((each) => {
      const isAway = state.adventures.includes(each);
      return {
        week: each,
        isNow: each === state.week,
        isAway,
        send: offer("adventure", "", { week: each, isAway: !isAway }),
      };
    }),
    rows: seats.map((each) => {
      const report = state.reports[each.seat];
      const last = report && asSeen(report, actsFor(scope.world, scope.user, report.uuid));
      return {
        ...each,
        own: !!each.own,
        allowed: each.own?.character.means.actions,
        stress: each.own?.record.state.stress,
        isOutOfFavour: each.own?.character.means.hasPatron && each.own.record.state.downtime.isOutOfFavour,
        isReady: each.own?.character.goals[0]?.toGo === 0,
        last: last && { ...last, isAssumed: false, tiles: tilesOf(last.actions) },
        cells: weeks.map((at) => ({
          ...cellOf(state, each, at),
          week: at,
          isNow: at === state.week,
          isActive: each === chosen && at === week,
          send: editable.includes(each) && { act: "cell", payload: { seat: each.seat, week: at } },
        })),
        leave: offer("leave", each.seat),
      };
    }),
    chosen: chosen?.own && {
      key: `${chosen.seat}-${week}`,
      person: chosen.person,
      uuid: chosen.member.uuid,
      consequences: chosen.consequences,
      facts: factsView(scope, chosen.member.uuid, neededFacts(world)),
      planner: plannerView(chosen.own.record, chosen.own.character, state, week),
    },
    manage: rename && {
      name: controls(ID, partyForm, state, rename).name,
      join: offer("join"),
      finish: offer("finish"),
    },
  };
}
