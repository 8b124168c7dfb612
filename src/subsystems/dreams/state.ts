import { keyed, LIMITS, v, wordSchema, type Tools } from "../../sdk";
import { choice, note, sum, toggle, whole, wholeNumber } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { boxSchema, secretOf } from "../../sdk/secrets";
import { readingEntries } from "../../sdk/tables";
import { kindOf, KINDS, readingOf, READINGS, type Kind, type Reading } from "./rules";

export const ID = "dreams";

/** How many of each the language has, as `dreams.cue.<n>` and `dreams.detail.<n>`. */
export const CUES = 16;
export const DETAILS = 24;

/** Short enough for every note to fit one size of box. */
const LONGEST_MEANING = 400;

export const bonusForm = v.object({ dreaming: whole(-12, 12, 0), interpreting: whole(-12, 12, 0) });
export const secretBonuses = secretOf(bonusForm, 128);

const rollEntries = { dice: v.pipe(v.array(wholeNumber(1, 6)), v.length(2)), bonus: v.number(), ...readingEntries };
type Roll = { dice: number[]; bonus: number };

export const truthForm = v.object({
  intrusion: toggle(),
  kind: choice(["rolled", ...KINDS], "rolled"),
  meaning: note(LONGEST_MEANING),
});
/** The odd details that were suggested are secret too, or they could be told from those that mean something. */
const truthSchema = v.object({
  ...rollEntries,
  ...truthForm.entries,
  details: v.array(v.union([wholeNumber(1, DETAILS), v.string()])),
});
export type Truth = v.InferOutput<typeof truthSchema>;
export const secretTruth = secretOf(truthSchema, 256 + 3 * LONGEST_MEANING);

/** With more room where the GM's own words are in it, which says nothing of the roll. */
export function hideTruth(tools: Tools, truth: Truth): string {
  const isOwn = truth.drawn !== undefined || truth.details.some((each) => typeof each === "string");
  return secretTruth.hide(tools, truth, isOwn ? 64 + 3 * 4 * LIMITS.name : 0);
}

export const verdictForm = v.object({ reading: choice(["rolled", ...READINGS], "rolled") });
const verdictSchema = v.object({ ...rollEntries, ...verdictForm.entries });
export const secretVerdict = secretOf(verdictSchema, 192 + 3 * LIMITS.name);

export const totalOf = ({ dice, bonus }: Roll) => sum(dice) + bonus;

export function kindIn(truth: Truth): Kind {
  return truth.kind === "rolled" ? kindOf(truth.as ?? totalOf(truth), truth.intrusion) : truth.kind;
}

export function readingIn(verdict: v.InferOutput<typeof verdictSchema>, truth: Truth): Reading {
  if (verdict.reading !== "rolled") return verdict.reading;
  // The GM's table is for dreams that mean something.
  return readingOf((kindIn(truth) !== "noise" && verdict.as) || totalOf(verdict), kindIn(truth));
}

export const tellingForm = v.object({ text: note() });
export const answerForm = v.object({ answer: note() });
export const thoughtsForm = v.object({ thoughts: note() });

const interpretationSchema = v.object({
  ...personSchema.entries,
  /** Null until the GM has rolled. */
  verdict: v.nullable(boxSchema),
  conclusion: note(),
});
export type Interpretation = v.InferOutput<typeof interpretationSchema>;

const dreamSchema = v.object({
  serial: v.number(),
  date: wordSchema,
  truth: boxSchema,
  questions: keyed(v.object({ question: wordSchema, ...answerForm.entries })),
  /** "" until it has been told. */
  ...tellingForm.entries,
  ...thoughtsForm.entries,
  interpretations: keyed(interpretationSchema),
});
export type Dream = v.InferOutput<typeof dreamSchema>;

export const dreamerSchema = v.object({
  dreams: keyed(dreamSchema),
  dreamBonuses: v.optional(v.nullable(boxSchema), null),
  wondersAtDreams: toggle(),
});
export type Dreamer = v.InferOutput<typeof dreamerSchema>;
