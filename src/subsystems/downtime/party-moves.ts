import { actsFor, isGM, LIMITS, movesOf, NO_PAYLOAD, refuse, uuidSchema, v, type Tools, type Turn } from "../../sdk";
import { entryMoves, toggle, wholeOrBlank } from "../../sdk/forms";
import { actorFrom, factOf, personNamed, spread, whoEntries, type Person } from "../../sdk/people";
import { mustBeOpen, partyWith } from "./parties";
import { file, fillMoon, weekBefore } from "./plan-moves";
import { carryQuestions, isOwed, STALKING_SKILLS } from "./questions";
import { routine } from "./routine";
import { clocksAround, daysLeft } from "./rules";
import type { Member, Party, Remark, Report, Routine } from "./state";
import { outcomeForm, partyForm, planKey, planSchema, weekSchema } from "./state";
import { lastPage, privatePage } from "./story";
import { liveWeek, remark } from "./week";

const move = movesOf<Party>();
const onReport = entryMoves("seat, or one of its questions", ({ reports, questions }: Party): Party["reports"] => ({
  ...questions,
  ...reports,
}));

/** Plans are kept on actors, so a name alone will not do. */
export function enlist(tools: Tools, party: Party, who: Person): string {
  const { name, uuid } = personNamed(tools, who);
  if (uuid === null) refuse("downtime.refused.needsActor", { name });
  actorFrom(tools.world, uuid);
  const members = Object.values(party.members);
  if (members.some((member) => member.uuid === uuid)) refuse("core.roster.twice");
  if (members.length >= LIMITS.roster) refuse("core.roster.full", { limit: LIMITS.roster });
  if (partyWith(tools.world, uuid)) refuse("downtime.refused.inAnother", { name });
  party.members[tools.newId()] = { name, uuid };
  return name;
}

function routinesOf({ state, edit }: Turn<Party>): Routine[] {
  return Object.values(state.members).flatMap(({ uuid }) => edit(routine, uuid) ?? []);
}

/** They go by this party's week numbers, and would mean other weeks in the next. */
function dropPlans({ edit }: Tools, { uuid }: Member): void {
  const own = edit(routine, uuid);
  if (own) own.plans = {};
}

async function stalk({ world, dice }: Tools, uuid: string): Promise<Remark[]> {
  const faces = await dice.rollOpenly(2, 20);
  return STALKING_SKILLS.map((skill, index) => {
    const [die = 1, bonus] = [faces[index], factOf(world, uuid, skill).value];
    return remark("plain", skill, { total: die + bonus, die, bonus: bonus < 0 ? `− ${-bonus}` : `+ ${bonus}` });
  });
}

function owedIn({ questions }: Party, only: string): string[] {
  return Object.entries(questions).flatMap(([id, question]) => (isOwed(question) && (!only || id === only) ? id : []));
}

function writePage({ state, target, publish }: Turn<Party>): void {
  publish(target.uuid.split(".")[1] ?? "", ...lastPage(state));
}

function writeOutcome(turn: Turn<Party>, report: Report): void {
  const { world, state, target, subject, publish } = turn;
  const week = state.questions[subject]?.week ?? state.week - 1;
  writePage(turn);
  publish(target.uuid.split(".")[1] ?? "", ...privatePage(world, report, week));
}

export const partyMoves = {
  close: move({
    /** By default, what is left of the week. */
    payload: v.object({ days: wholeOrBlank(0, 999) }),
    may: isGM,
    async make(turn, given) {
      const { world, state } = turn;
      const clock = world.clock();
      const days = given.days ?? daysLeft(state, clock);
      turn.log(days > 0 ? "downtime.log.closedWithTime" : "downtime.log.closed", { week: state.week, count: days });
      carryQuestions(state);
      state.reports = {};
      for (const [seat, member] of Object.entries(state.members)) {
        const lived = liveWeek(turn, state, member, days);
        if (!lived) continue;
        const { report, sheetChanges } = lived;
        if (report.actions.some(({ kind }) => kind === "stalk"))
          report.remarks.push(...(await stalk(turn, member.uuid)));
        if (sheetChanges.filter((sheetChange) => turn.onSheet(member.uuid, sheetChange)).length > 0)
          report.remarks.push(remark("good", "sheet"));
        state.reports[seat] = report;
        member.name = report.name;
      }
      state.week += 1;
      state.beganAt = clocksAround(state, clock, days).after.now;
      state.adventures = state.adventures.filter((week) => week >= state.week);
      state.isAsking = false;
      turn.setTime(clock.now + days * clock.secondsPerDay);
      writePage(turn);
      turn.resurface();
      turn.nextStep();
    },
  }),

  today: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make({ world, state, log }) {
      state.beganAt = world.clock().now;
      log("downtime.log.today", { week: state.week });
    },
  }),

  /** A plan that a player has filed is never overwritten. */
  repeat: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make(turn) {
      const { week } = turn.state;
      const idle = routinesOf(turn).filter(({ plans, lastActions }) => !plans[planKey(week)] && lastActions.length > 0);
      if (idle.length === 0) refuse("downtime.refused.nothingToFill");
      for (const each of idle) file(each, week, { actions: weekBefore(each, turn.state, week) });
      turn.log("downtime.log.repeated", { week });
    },
  }),

  fill: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make(turn) {
      const filled = routinesOf(turn).filter((each) => fillMoon(turn.world, each, turn.state, turn.state.week));
      if (filled.length === 0) refuse("downtime.refused.nothingToFill");
      turn.log("downtime.log.filled");
    },
  }),

  /** A reply that the GM has confirmed. What is illegal in it is filed too, and flagged. */
  file: move({
    payload: v.object({
      plans: v.pipe(v.array(v.object({ uuid: uuidSchema, week: weekSchema, ...planSchema.entries })), v.minLength(1)),
    }),
    may: isGM,
    make({ world, state, edit, log }, { plans }) {
      const names = plans.map(({ uuid, week, ...plan }) => {
        const member = Object.values(state.members).find((each) => each.uuid === uuid);
        mustBeOpen(world, state, week);
        file((member && edit(routine, uuid)) ?? refuse("core.refused.noActor", { uuid }), week, plan);
        return member?.name ?? "";
      });
      log("downtime.log.filed", { names: [...new Set(names)] });
    },
  }),

  adventure: move({
    payload: v.object({ week: weekSchema, isAway: toggle(true) }),
    may: isGM,
    make({ world, state, log }, { week, isAway }) {
      mustBeOpen(world, state, week);
      state.adventures = [...state.adventures.filter((each) => each !== week), ...(isAway ? [week] : [])];
      log(isAway ? "downtime.log.adventure" : "downtime.log.noAdventure", { week });
    },
  }),

  ask: move({
    payload: v.object({ isAsking: toggle(true) }),
    may: isGM,
    make({ state, log, resurface, nextStep }, { isAsking }) {
      state.isAsking = isAsking;
      log(isAsking ? "downtime.log.asked" : "downtime.log.unasked", { week: state.week });
      if (!isAsking) return;
      resurface();
      // A prompt that was dismissed stays so for its step.
      nextStep();
    },
  }),

  tell: onReport(outcomeForm, isGM, (report, { outcome }, turn) => {
    Object.assign(report, { outcome, isPrivate: report.outcome ? report.isPrivate : true });
    writeOutcome(turn, report);
    turn.log("downtime.log.told", { name: report.name });
  }),

  share: onReport(
    NO_PAYLOAD,
    ({ world, user }, { uuid, outcome, isPrivate }) => !!outcome && !!isPrivate && actsFor(world, user, uuid),
    (report, _, turn) => {
      report.isPrivate = false;
      writeOutcome(turn, report);
      turn.log("downtime.log.shared", { name: report.name });
    },
  ),

  /** For what was answered aloud, or needs no answer. */
  letGo: move({
    payload: NO_PAYLOAD,
    subject: "question, or none for all",
    may: (scope, id) => isGM(scope) && owedIn(scope.state, id).length > 0,
    make({ state, subject, log }) {
      const ids = owedIn(state, subject);
      for (const id of ids) delete state.questions[id];
      log("downtime.log.letGo", { count: ids.length });
    },
  }),

  join: move({
    payload: v.object(whoEntries),
    may: isGM,
    make(turn, who) {
      const name = spread(turn.world, [who]).map((each) => enlist(turn, turn.state, each));
      turn.log("downtime.log.joined", { name });
    },
  }),

  leave: entryMoves("seat", (party: Party) => party.members)(NO_PAYLOAD, isGM, (member, _, turn) => {
    dropPlans(turn, member);
    delete turn.state.members[turn.subject];
    turn.log("downtime.log.left", { name: member.name });
  }),

  rename: move({
    payload: v.pick(partyForm, ["name"]),
    may: isGM,
    make({ state, log }, { name }) {
      state.name = name;
      log("downtime.log.renamed");
    },
  }),

  finish: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make(turn) {
      for (const member of Object.values(turn.state.members)) dropPlans(turn, member);
      turn.log("downtime.log.finished");
      turn.end();
    },
  }),
};
