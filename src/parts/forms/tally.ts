import * as v from "valibot";
import { phrase, phraseSchema, type Phrase, type Word } from "../../engine/phrase";
import type { Sender } from "./field";
import { wholeOrBlank } from "./field";

const SOURCES = ["rule", "actor", "typed", "dice", "clock"] as const;
type Source = (typeof SOURCES)[number];

export interface Factor {
  label: Phrase;
  value: number;
  source: Source;
}

/** A derived number that can show its working. */
export interface Tally {
  factors: Factor[];
  /** The GM's number, which stands in for the factors. */
  override: number | null;
  /** What happens in play, and so counts on top of an override too. */
  extras: Factor[];
  total: number;
}

const factorsSchema = v.array(v.object({ label: phraseSchema, value: v.number(), source: v.picklist(SOURCES) }));
export const tallySchema: v.GenericSchema<Tally> = v.object({
  factors: factorsSchema,
  override: v.nullable(v.number()),
  extras: factorsSchema,
  total: v.number(),
});

export const overrideField = () => wholeOrBlank(-999, 999);

export function factor(key: string, value: number, source: Source = "rule", data?: Record<string, Word>): Factor {
  return { label: phrase(key, data), value, source };
}

/** A factor for each fact that holds, labelled as its tick box is. */
export function ticked<Fact extends string>(
  subsystem: string,
  weights: Record<Fact, number>,
  facts: Record<NoInfer<Fact>, boolean>,
): Factor[] {
  return (Object.keys(weights) as Fact[])
    .filter((fact) => facts[fact])
    .map((fact) => factor(`${subsystem}.field.${fact}`, weights[fact]));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function tally(
  factors: Factor[],
  { override = null, extras = [], atLeast }: { override?: number | null; extras?: Factor[]; atLeast?: number } = {},
): Tally {
  const base = sum(factors.map(({ value }) => value));
  const floor =
    atLeast !== undefined && base < atLeast ? [factor("core.tally.floor", atLeast - base, "rule", { atLeast })] : [];
  const total = (override ?? Math.max(base, atLeast ?? base)) + sum(extras.map(({ value }) => value));
  return { factors: [...factors, ...floor], override, extras, total };
}

/** For the `tally` template. With `send`, the viewer can override it through the payload field `name`. */
export function tallyView(label: Phrase, counted: Tally, send?: Sender, name = "override") {
  return { ...counted, label, isOverridden: counted.override !== null, send, name };
}
