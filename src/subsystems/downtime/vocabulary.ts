import type { Word } from "../../sdk";
import { literally } from "../../sdk/forms";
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
  "times",
  "beforeSlash",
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

/** Shorter words are told apart by their accents, as "e" and "é" are. */
const SHORTEST_LOOSE_WORD = 4;
/** How letters are spelt on a keyboard that lacks them, besides by leaving off the accent. */
const SPELT_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss", æ: "ae", œ: "oe" };

/** `own` holds the names of the GM's own actions. */
export function vocabularyOf(say: (word: Word) => string, own: string[] = []): Vocabulary {
  const said = (key: string) => say({ key: `downtime.${key}` });
  // A language that has no such words gives a dash.
  const list = (name: string) =>
    said(`words.${name}`)
      .split(",")
      .map((word) => word.trim().toLowerCase())
      .filter((word) => /\p{L}/u.test(word));
  const words = Object.fromEntries([...KINDS, ...LISTS].map((name) => [name, list(name)])) as Vocabulary;
  // People answer a summary in place, and in its own words.
  for (const kind of KINDS) words[kind].push(said(`kind.${kind}`), said(`short.${kind}`));
  words.away.push(said("adventuring"));
  words.filler.push(said("summary.noPlan"));
  return { ...words, own };
}

function spellingsOf(letter: string): string {
  const ways = new Set([letter, letter.normalize("NFD").replace(/\p{M}/gu, ""), SPELT_OUT[letter.toLowerCase()]]);
  return `(?:${[...ways].filter(Boolean).join("|")})`;
}

function sourceOf(word: string): string {
  const exact = word
    .split(/[ -]/)
    .map(literally)
    .join("[ -]")
    .replace(/['’]/g, (_, at: number, all: string) => (at === all.length - 1 ? "['’]" : "['’]?"));
  return word.length < SHORTEST_LOOSE_WORD ? exact : exact.replace(/(?![a-zA-Z])\p{Script=Latin}/gu, spellingsOf);
}

/**
 * The source of a pattern for any of these as a whole word, the longest first, with or without its accents.
 * One that ends in an apostrophe runs on into the next, as "j'" does.
 */
export function anyOf(words: readonly string[]): string {
  const sorted = words.map((word) => word.normalize("NFKC")).sort((a, b) => b.length - a.length);
  const either = (some: string[]) => some.map(sourceOf).join("|") || "(?!)";
  const elided = sorted.filter((word) => /['’]$/.test(word));
  const whole = `(?:${either(sorted.filter((word) => !elided.includes(word)))})(?![\\p{L}'’])`;
  return elided.length > 0 ? `(?:${whole}|${either(elided)})` : whole;
}

export function pattern(source: string, flags = ""): RegExp {
  return new RegExp(source, `iu${flags}`);
}

/** The source of a pattern for what may come before the point: "Hi! So I will". */
export function leadIn(words: Vocabulary): string {
  const gap = "[\\s,;:!¡|+&/=>→–—-]*";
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
