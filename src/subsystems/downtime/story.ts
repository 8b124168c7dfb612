import { phrase, type Phrase, type Word } from "../../engine/phrase";
import type { Page } from "../../engine/procedure";
import { marked } from "../../parts/ruling";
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

/** The chronicle's page for the week that was closed last, with what has since been answered of earlier ones. */
export function lastPage(party: Party): [id: string, page: Page] {
  const order = party.week - 1;
  const sections = [
    ...Object.values(party.reports).map((report) => ({ heading: report.name, lines: reportLines(report) })),
    ...lateAnswers(party).map((question) => ({ heading: question.name, lines: [lateLine(question)] })),
  ];
  return [
    `week${String(order).padStart(12, "0")}`,
    { title: phrase("downtime.week", { week: order }), order, sections },
  ];
}
