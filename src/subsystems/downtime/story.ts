import { hashOf, phrase, type Page, type Phrase, type Word, type World } from "../../sdk";
import { marked } from "../../sdk/forms";
import { ownersOf } from "../../sdk/secrets";
import { lateAnswers } from "./questions";
import type { Action, Party, Question, Report } from "./state";

export function actionWords({ kind, who, note }: Action): Phrase {
  const action = phrase(`downtime.kind.${kind}`);
  const detail = who && note ? phrase("downtime.story.both", { who, note }) : who || note;
  return detail ? phrase("downtime.story.action", { action, detail }) : action;
}

export function planWords({ actions, isAway }: Pick<Report, "actions" | "isAway">): Word {
  const words = [...(isAway ? [phrase("downtime.adventuring")] : []), ...actions.map(actionWords)];
  return words.length > 0 ? words : phrase("downtime.story.nothing");
}

export function reportLines(report: Report): Word[] {
  const { isAssumed, isAway, byGm, remarks, outcome } = report;
  const did = phrase(isAssumed && !isAway ? "downtime.story.assumed" : "downtime.story.did", {
    plan: planWords(report),
  });
  return [marked(did, byGm), ...remarks.map(({ text }) => text), ...(outcome ? [outcome] : [])];
}

export function lateLine({ week, actions, outcome }: Question): Phrase {
  return phrase("downtime.story.late", { week, plan: actions.map(actionWords), outcome });
}

/** Without its outcome, unless the viewer is among those whom that was told. */
export function asSeen<Told extends Report>(report: Told, isTheirs: boolean): Told {
  return report.isPrivate && !isTheirs ? { ...report, outcome: "" } : report;
}

/** A private outcome is kept on a page for its character's players, which goes when the outcome is shared. */
export function privatePage(world: World, report: Report, week: number): [id: string, page: Page | undefined] {
  const { name, uuid, outcome, isPrivate } = report;
  const id = hashOf(`${week} ${uuid}`).slice(0, 16);
  const sections = [{ heading: name, lines: [phrase("downtime.story.did", { plan: planWords(report) }), outcome] }];
  const title = phrase("downtime.story.private", { week, name });
  return [id, isPrivate && outcome ? { title, order: week, sections, audience: ownersOf(world, uuid) } : undefined];
}

/** The chronicle's page for the week that was closed last, with what has since been shared of earlier ones. */
export function lastPage(party: Party): [id: string, page: Page] {
  const order = party.week - 1;
  const late = lateAnswers(party).filter(({ isPrivate }) => !isPrivate);
  const sections = [
    ...Object.values(party.reports).map((report) => ({
      heading: report.name,
      lines: reportLines(asSeen(report, false)),
    })),
    ...late.map((question) => ({ heading: question.name, lines: [lateLine(question)] })),
  ];
  return [
    `week${String(order).padStart(12, "0")}`,
    { title: phrase("downtime.week", { week: order }), order, sections },
  ];
}
