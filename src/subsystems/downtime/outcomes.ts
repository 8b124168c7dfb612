import { phrase, type Due, type Outcome, type Scope, type ViewScope, type Word } from "../../sdk";
import { bonds, someone } from "../../sdk/people";
import { ownersOf, TABLE } from "../../sdk/secrets";
import type { PartyMove } from "./party";
import { isOwed } from "./questions";
import { isTooFarBehind, weeksBehind } from "./rules";
import { SOCIAL, type Action, type Party } from "./state";

function deedWords({ kind, who, note }: Action): Word {
  const deed = phrase(who && SOCIAL.includes(kind) ? `downtime.didTo.${kind}` : `downtime.did.${kind}`, { who });
  if (!note) return deed;
  return kind === "other"
    ? phrase("downtime.did.own", { note })
    : phrase("downtime.story.action", { action: deed, detail: note });
}

/** What each did with last week, and what the GM has said came of that or of an earlier one. */
export function doingsOf({ world, state }: Scope<Party>): Outcome[] {
  const reports = Object.values(state.reports).map((report) => ({ ...report, week: state.week - 1 }));
  const deeds = reports
    .filter(({ actions, isAssumed }) => actions.length > 0 && !isAssumed)
    .map((report): Outcome => {
      const deeds = [...new Map(report.actions.map((action) => [JSON.stringify(action), deedWords(action)])).values()];
      const text = phrase("downtime.told.week", { name: report.name, deeds });
      return { kind: "happened", who: someone(report), text, occasion: report.week };
    });
  const answers = [...reports, ...Object.values(state.questions)].map((report): Outcome => ({
    kind: "happened",
    who: someone(report),
    text: report.outcome && phrase("downtime.told.answer", { name: report.name, outcome: report.outcome }),
    audience: report.isPrivate ? ownersOf(world, report.uuid) : TABLE,
    occasion: `${report.week} answer`,
  }));
  return [...deeds, ...answers];
}

export function dueOf({ world, user, state, offer }: ViewScope<Party, PartyMove>): Due[] {
  if (!user.isGM) return [];
  const clock = world.clock();
  const owed = [...Object.values(state.reports), ...Object.values(state.questions)].filter(isOwed);
  const [names, behind] = [[...new Set(owed.map(({ name }) => name))], weeksBehind(state, clock)];
  const party = state.name || phrase("downtime.due.party", { name: Object.values(state.members)[0]?.name ?? "" });
  const close = { label: phrase("downtime.due.close", { week: state.week }), offer: offer("close", "", { days: 0 }) };
  const today = { label: phrase("downtime.today"), offer: offer("today") };
  return [
    ...(owed.length > 0
      ? [{ id: `owed ${state.week}`, text: phrase("downtime.due.owed", { names, count: owed.length }), days: 0 }]
      : []),
    ...(behind > 0
      ? [
          {
            id: `behind ${state.week}`,
            text: phrase("downtime.due.behind", { party, count: behind }),
            days: 0,
            buttons: isTooFarBehind(state, clock) ? [today] : [close, today],
          },
        ]
      : []),
  ];
}

/** Of the week that was closed last. */
export function outcomesOf({ world, state, ended }: Scope<Party> & { ended: boolean }): Outcome[] {
  return Object.values(ended ? {} : state.reports).flatMap((report) => {
    const common = { who: someone(report), occasion: state.week };
    const actionOf = (wanted: string) => report.actions.find(({ kind }) => kind === wanted);
    const friendship = actionOf("befriend");
    const names = (friendship?.who && bonds.in(world)?.candidates(world, report.uuid, friendship.who)) || [];
    const outcomes: (Outcome | false | undefined)[] = [
      actionOf("carouse") && { ...common, kind: "wentOut" },
      actionOf("prayer") && { ...common, kind: "prayed" },
      friendship && names.length > 1 && { ...common, kind: "metOneOf", names, note: friendship.note },
    ];
    return outcomes.flatMap((each) => each || []);
  });
}
