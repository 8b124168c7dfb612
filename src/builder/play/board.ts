// All that a procedure stores, as one list, so that any entry can be a secret.
import * as v from "valibot";
import { keyed, wordSchema } from "../../sdk";
import { personSchema } from "../../sdk/people";
import { LOOKS, TONES } from "../definition/schema";

const people = v.array(personSchema);
const someone = v.nullable(personSchema);
const chance = v.object({ percent: v.number(), fraction: v.string() });
const tone = v.picklist(TONES);

const oddsLine = v.object({
  ...chance.entries,
  range: v.string(),
  label: wordSchema,
  tone,
  isHit: v.optional(v.boolean()),
});
export type OddsLine = v.InferOutput<typeof oddsLine>;

const shownDie = v.object({
  /** 0 for a Fate die. */
  sides: v.number(),
  face: v.number(),
  isDropped: v.optional(v.boolean()),
  isHit: v.optional(v.boolean()),
  /** It came of an explosion. */
  isExtra: v.optional(v.boolean()),
  isTakenAway: v.optional(v.boolean()),
});
export type ShownDie = v.InferOutput<typeof shownDie>;

const thrown = v.object({
  who: someone,
  formula: v.string(),
  dice: v.array(shownDie),
  modifier: v.number(),
  factors: v.array(v.object({ name: v.string(), value: v.number() })),
  total: v.number(),
  target: v.nullable(v.number()),
  isLeading: v.optional(v.boolean()),
});
export type Thrown = v.InferOutput<typeof thrown>;

/** `written` is the text before its dice were rolled, if it had any. */
const cell = v.object({ heading: v.string(), text: v.string(), written: v.optional(v.string()) });
export type Cell = v.InferOutput<typeof cell>;

const common = {
  id: v.string(),
  isSecret: v.optional(v.boolean()),
  /** In a sentence, for chat's plain text and the log. */
  said: wordSchema,
  /** It goes on the timeline, about these. */
  about: v.optional(people),
};

const part = v.variant("kind", [
  v.object({
    ...common,
    kind: v.literal("roll"),
    title: v.string(),
    throws: v.array(thrown),
    verdict: v.optional(wordSchema),
    name: v.string(),
    tone,
    cells: v.array(cell),
    chance: v.optional(chance),
    odds: v.array(oddsLine),
  }),
  v.object({ ...common, kind: v.literal("note"), icon: v.string(), tone }),
  v.object({
    ...common,
    kind: v.literal("token"),
    look: v.picklist(LOOKS),
    name: v.string(),
    who: someone,
    text: v.string(),
    chance,
  }),
  v.object({ ...common, kind: v.literal("open"), what: v.string() }),
]);
export type Part = v.InferOutput<typeof part>;

/** Whose a track or bag is: a person's, a party's, or with neither the world's or the scene's. */
const holder = { who: someone, party: v.nullable(v.string()) };
const secret = { isSecret: v.boolean() };

const entry = v.variant("kind", [
  /** The definition as it was when a card or scene began. */
  v.object({ ...secret, kind: v.literal("rules"), json: v.string() }),
  v.object({ ...secret, kind: v.literal("given"), input: v.string(), who: someone, value: v.number() }),
  v.object({
    ...secret,
    ...holder,
    kind: v.literal("held"),
    id: v.string(),
    value: v.number(),
    /** World time, from which the clock moves it. */
    since: v.number(),
    /** The value at which its thresholds were last seen to. */
    seenAt: v.number(),
  }),
  v.object({ ...secret, ...holder, kind: v.literal("drawn"), id: v.string(), tokens: v.array(v.string()) }),
  v.object({
    ...secret,
    kind: v.literal("timer"),
    roll: v.string(),
    who: someone,
    due: v.number(),
    /** Where its roll stood, and among how many, by which a renamed one is known. */
    place: v.optional(v.tuple([v.number(), v.number()])),
    /** A secret set it, so its roll is one too. */
    isVeiled: v.optional(v.boolean()),
  }),
  /** It outlasts its result, since a consequence stands only while it is reported. */
  v.object({
    ...secret,
    kind: v.literal("mark"),
    result: v.number(),
    as: v.picklist(["wound", "boon", "trouble"]),
    who: personSchema,
    text: v.string(),
    days: v.number(),
  }),
  /** The table's has the open parts. The GM's, of the same serial, has all. */
  v.object({
    ...secret,
    kind: v.literal("result"),
    serial: v.number(),
    rollers: people,
    parts: v.array(part),
    answer: v.string(),
  }),
  v.object({
    ...secret,
    kind: v.literal("choice"),
    result: v.number(),
    /** The way to its steps in the definition. */
    path: v.array(v.union([v.string(), v.number()])),
    labels: v.array(v.string()),
    rollers: people,
    subjects: people,
    words: v.record(v.string(), v.number()),
  }),
]);

export const boardSchema = keyed(entry);
export type Entry<Kind = unknown> = Extract<v.InferOutput<typeof entry>, { kind: Kind }>;
export type Board = Record<string, Entry>;

export function entriesOf<Kind extends Entry["kind"]>(board: Board, kind: Kind): [string, Entry<Kind>][] {
  const isOfKind = (pair: [string, Entry]): pair is [string, Entry & Entry<Kind>] => pair[1].kind === kind;
  return Object.entries(board).filter(isOfKind);
}

export const allOf = <Kind extends Entry["kind"]>(board: Board, kind: Kind) =>
  entriesOf(board, kind).map(([, each]) => each);

export const partOf = (board: Board, isSecret: boolean): Board =>
  Object.fromEntries(Object.entries(board).filter(([, each]) => each.isSecret === isSecret));

export const isSecretEntry = (each: unknown) => v.is(v.object({ isSecret: v.literal(true) }), each);

export function dropAll(board: Board, isMeant: (entry: Entry) => boolean): void {
  for (const [id, each] of Object.entries(board)) if (isMeant(each)) delete board[id];
}

/** Oldest first, and of each the GM's if it is here. */
export function resultsIn(board: Board): Entry<"result">[] {
  const all = allOf(board, "result").sort((a, b) => a.serial - b.serial || Number(a.isSecret) - Number(b.isSecret));
  return [...new Map(all.map((each) => [each.serial, each])).values()];
}
