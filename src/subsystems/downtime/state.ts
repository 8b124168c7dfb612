import { keyed, keySchema, phraseSchema, uuidSchema, v } from "../../sdk";
import { choice, line, name, note, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";

export const ID = "downtime";

export const KINDS = [
  "work",
  "rest",
  "train",
  "befriend",
  "maintain",
  "bully",
  "study",
  "stalk",
  "carouse",
  "prayer",
  "research",
  "other",
  "errand",
] as const;
export type Kind = (typeof KINDS)[number];
/** These are done to somebody. */
export const SOCIAL: readonly Kind[] = ["befriend", "maintain", "bully"];

/** The id of the course that everyone has. */
export const LEVEL = "level";
export const MOST_ACTIONS = 30;

export const actionForm = v.object({
  note: line(),
  /** Whom a friendship action is for, as names. */
  who: line(),
  /** Research with a new book is Study too. */
  hasLore: toggle(),
  /** The GM lets it be combined with another action. */
  isFree: toggle(),
});

export const actionSchema = v.object({
  kind: v.picklist(KINDS),
  ...actionForm.entries,
  course: v.optional(keySchema, LEVEL),
});
export type Action = v.InferOutput<typeof actionSchema>;

export const actionsSchema = v.optional(v.pipe(v.array(actionSchema), v.maxLength(MOST_ACTIONS)), () => []);
export const weekSchema = wholeNumber(1, 1_000_000);

export const planSchema = v.object({ actions: actionsSchema, isAway: toggle(), byGm: toggle() });
export type Plan = v.InferOutput<typeof planSchema>;

export const progressForm = v.object({
  weeks: whole(0, 99_999, 0),
  run: whole(0, 99_999, 0),
  best: whole(0, 99_999, 0),
  /** The GM's number of weeks. */
  needed: wholeOrBlank(1, 999),
});
export type Progress = Omit<v.InferOutput<typeof progressForm>, "needed">;

export const courseForm = v.object({
  goal: choice(["language", "tool", "ability"], "language"),
  name: name(),
  mentor: line(),
});

const courseSchema = v.object({ ...courseForm.entries, ...progressForm.entries });

export const standingForm = v.object({
  prayer: whole(0, 99_999, 0),
  research: whole(0, 99_999, 0),
  isOutOfFavour: toggle(),
  patron: choice(["auto", "yes", "no"], "auto"),
  bidding: line(),
  tradition: choice(["auto", "none", "divine", "arcane", "both"], "auto"),
  actions: wholeOrBlank(0, MOST_ACTIONS),
});
export const stressForm = v.object({ stress: whole(0, 999, 0) });

export const routineSchema = v.object({
  ...stressForm.entries,
  downtime: v.optional(standingForm, {}),
  /** Towards the level after `from`. It no longer counts once the sheet has moved on. */
  training: v.optional(v.object({ ...progressForm.entries, from: wholeOrBlank(-1, 999) }), {}),
  courses: keyed(courseSchema),
  /** By `w` and the week's number. */
  plans: keyed(planSchema),
  /** What was done in the last week of downtime. */
  lastActions: actionsSchema,
});
export type Routine = v.InferOutput<typeof routineSchema>;

export const planKey = (week: number) => `w${week}`;

const remarkSchema = v.object({ tone: v.picklist(["good", "bad", "plain"]), text: phraseSchema });
export type Remark = v.InferOutput<typeof remarkSchema>;

export const outcomeForm = v.object({ outcome: note() });

const memberSchema = v.object({ name: name(), uuid: uuidSchema });
export type Member = v.InferOutput<typeof memberSchema>;

const reportSchema = v.object({
  ...memberSchema.entries,
  ...planSchema.entries,
  isAssumed: toggle(),
  remarks: v.array(remarkSchema),
  ...outcomeForm.entries,
  /** The outcome is for this character's players, until it is shared. */
  isPrivate: v.optional(v.boolean()),
});
/** One character's week, as it went or as it would go. */
export type Report = v.InferOutput<typeof reportSchema>;

/** What an earlier week left for the GM to answer: its report, cut down to that. */
const questionSchema = v.object({ ...reportSchema.entries, week: weekSchema, serial: v.number() });
export type Question = v.InferOutput<typeof questionSchema>;

export const partyForm = v.object({ name: line(), week: wholeOrBlank(1, 999_999) });

export const partySchema = v.object({
  name: partyForm.entries.name,
  week: weekSchema,
  /** World time at which this week began. */
  beganAt: v.number(),
  members: keyed(memberSchema),
  /** The coming weeks that the whole party spends adventuring. */
  adventures: v.array(weekSchema),
  isAsking: v.boolean(),
  /** Last week, by seat. Earlier weeks are only in the chronicle, so that the state stays small. */
  reports: keyed(reportSchema),
  /** One that has been answered stays until the week closes, like a report. */
  questions: keyed(questionSchema),
});
export type Party = v.InferOutput<typeof partySchema>;
