import type { Word } from "../../sdk";
import { KINDS, type Kind } from "./state";

const LISTS = [
  "week",
  "thisWeek",
  "nextWeek",
  "lastWeek",
  "everyWeek",
  "firstFew",
  "numbers",
  "through",
  "and",
  "filler",
  "same",
  "like",
  "away",
  "twice",
  "hedge",
  "notAfter",
  "alone",
  "contractions",
  "ongoing",
  "correction",
  "abbreviations",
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

/** The source of a pattern for what may come before the point: "Hi! So I will". */
export function leadIn(words: Vocabulary): string {
  const gap = "[\\s,;:!|+&/=>→–—-]*";
  return `${gap}(?:${anyOf([...words.filler, ...words.and])}${gap}){0,10}?`;
}

export const QUOTED = /["“„«][^"“”]*["”“»]/g;

/** Cuts before each match of `mark` that is outside brackets and quotes. */
export function cutAt(text: string, mark: RegExp): string[] {
  const blank = (inside: string) => "_".repeat(inside.length);
  const outside = text.replace(QUOTED, blank).replace(/\([^()]*\)|\[[^[\]]*\]/g, blank);
  const cuts = [0, ...[...outside.matchAll(mark)].map(({ index }) => index)];
  return cuts.map((from, index) => text.slice(from, cuts[index + 1]));
}

export function unwrapped(text: string): string {
  const inner = /^(?:\(([^()]*)\)|\[([^[\]]*)\]|["“„«]([^"“”]*)["”“»]|['‘]([^‘]*)['’])[.!]?$/u.exec(text.trim());
  return inner ? (inner.slice(1).find((each) => each !== undefined) ?? "").trim() : text.trim();
}
