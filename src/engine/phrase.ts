import * as v from "valibot";

/** Words not yet spoken: each reader's browser puts them into its own language. */
export interface Phrase {
  key: string;
  data?: Record<string, Word>;
}

/** A list is read out as "A, B and C". */
export type Word = string | number | Phrase | Word[];

export const wordSchema: v.GenericSchema<Word> = v.lazy(() =>
  v.union([v.string(), v.number(), v.array(wordSchema), phraseSchema]),
);

export const phraseSchema: v.GenericSchema<Phrase> = v.object({
  key: v.string(),
  data: v.optional(v.record(v.string(), wordSchema)),
});

export function phrase(key: string, data?: Record<string, Word>): Phrase {
  return data ? { key, data } : { key };
}

/** A "no" that the user is meant to read, as opposed to a fault of ours. */
export class Refusal extends Error {
  constructor(readonly reason: Phrase) {
    super(reason.key);
  }
}

export function refuse(key: string, data?: Record<string, Word>): never {
  throw new Refusal(phrase(key, data));
}
