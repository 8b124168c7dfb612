import * as v from "valibot";
import type { KnownKey } from "./keys";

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

export function phrase<Key extends string>(key: KnownKey<Key>, data?: Record<string, Word>): Phrase {
  return data ? { key, data } : { key };
}

/** A "no" that the user is meant to read, as opposed to a fault of ours. */
export class Refusal extends Error {
  constructor(
    readonly reason: Phrase,
    options?: ErrorOptions,
  ) {
    super(reason.key, options);
  }
}

export function refuse<Key extends string>(key: KnownKey<Key>, data?: Record<string, Word>): never {
  throw new Refusal(phrase<Key>(key, data));
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Phrase };

/** For readers that must carry on past a refusal. */
export function attempt<T>(read: () => T): Attempt<T> {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.reason };
    throw error;
  }
}

export function clipped(text: string, most: number): string {
  // Not in the middle of a character that takes two places.
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
