import type { Word } from "../../engine/phrase";
import { KINDS, type Kind } from "./state";

const LISTS = [
  "week",
  "thisWeek",
  "nextWeek",
  "everyWeek",
  "numbers",
  "ordinals",
  "through",
  "and",
  "or",
  "filler",
  "same",
  "like",
  "away",
  "pleasantry",
  "twice",
  "idiom",
  "hedge",
  "beforeName",
  "afterName",
  "wrote",
  "original",
] as const;

/** What people write, as lists of words in the table's language. */
export type Vocabulary = Record<Kind | (typeof LISTS)[number] | "own", string[]>;

/** `own` holds the names of the GM's own actions. */
export function vocabularyOf(say: (word: Word) => string, own: string[] = []): Vocabulary {
  const list = (name: string) =>
    say({ key: `downtime.words.${name}` })
      .split(",")
      .map((word) => word.trim().toLowerCase())
      .filter(Boolean);
  const words = Object.fromEntries([...KINDS, ...LISTS].map((name) => [name, list(name)])) as Vocabulary;
  // People answer a summary in place, after its own words.
  return { ...words, own, filler: [...words.filler, say({ key: "downtime.summary.noPlan" })] };
}

/** The source of a pattern for any of these as a whole word, the longest first. */
export function anyOf(words: readonly string[]): string {
  const escaped = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) =>
      word
        .replace(/[.*+?^${}()|[\]\\/]/g, "\\$&")
        .replace(/'/g, "['’]?")
        .replace(/ /g, "[ -]"),
    );
  return `(?:${escaped.join("|") || "(?!)"})(?![\\p{L}'’])`;
}

export function pattern(source: string, flags = ""): RegExp {
  return new RegExp(source, `iu${flags}`);
}
