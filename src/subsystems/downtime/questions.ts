import { LIMITS, refuse } from "../../sdk";
import { inOrder, nextSerial } from "../../sdk/forms";
import type { Action, Party, Question, Report } from "./state";

export const STALKING_SKILLS = ["stealth", "investigation"] as const;

/** What comes of these is for the GM to say. */
const isAsking = ({ kind, hasLore }: Action) =>
  ["study", "stalk", "carouse", "other"].includes(kind) || (kind === "research" && hasLore);

export const isOwed = ({ outcome, actions }: Report) => !outcome && actions.some(isAsking);

/** Before last week's reports make way: what they still ask is kept, and what has been answered is in the chronicle. */
export function carryQuestions({ week, reports, questions }: Party): void {
  for (const [id, question] of Object.entries(questions)) if (!isOwed(question)) delete questions[id];
  for (const [seat, report] of Object.entries(reports).filter(([, each]) => isOwed(each))) {
    questions[`w${week - 1}-${seat}`] = {
      ...report,
      week: week - 1,
      serial: nextSerial(questions),
      actions: report.actions.filter(isAsking),
      remarks: report.remarks.filter(({ text }) => STALKING_SKILLS.some((id) => text.key === `downtime.remark.${id}`)),
    };
  }
  if (Object.keys(questions).length > LIMITS.bonds)
    refuse("downtime.refused.tooManyQuestions", { limit: LIMITS.bonds });
}

export function lateAnswers({ questions }: Party): Question[] {
  return inOrder(questions).flatMap(([, question]) => (question.outcome ? question : []));
}
