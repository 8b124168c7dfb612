// What the names in a definition's formulas stand for.
import { attempt } from "../../sdk";
import {
  evaluate,
  isUsableName,
  nameKey,
  namesIn,
  parseFormula,
  wordPattern,
  type Formula,
  type Lookup,
} from "./formula";
import type { Definition, Input, Track } from "./schema";

/** A choice's options are names too, so that a formula can say `Terrain = Swamp`. */
export interface Meaning {
  input?: Input;
  track?: Track;
  constant?: number;
}

export const named = <Part extends { name: string }>(list: readonly Part[], name: string) =>
  list.find((each) => nameKey(each.name) === nameKey(name));

function meaningsOf({ inputs, tracks }: Definition): Map<string, Meaning> {
  const options = inputs.flatMap((input) => (input.kind === "choice" ? input.options : []));
  const worths = new Map<string, Set<number>>();
  for (const { name, value } of options)
    worths.set(nameKey(name), (worths.get(nameKey(name)) ?? new Set<number>()).add(value));
  const all: [string, Meaning][] = [
    ...options
      .map(({ name, value }) => ({ name: nameKey(name), value }))
      .filter(({ name }) => worths.get(name)?.size === 1)
      .map(({ name, value }): [string, Meaning] => [name, { constant: value }]),
    ...inputs.map((input): [string, Meaning] => [nameKey(input.name), { input }]),
    ...tracks.map((track): [string, Meaning] => [nameKey(track.name), { track }]),
  ];
  return new Map(all.filter(([name]) => isUsableName(name)));
}

function readerOf(definition: Definition) {
  const meanings = meaningsOf(definition);
  return { meanings, pattern: wordPattern([...meanings.keys()]), parsed: new Map<string, Formula>() };
}

const readers = new WeakMap<Definition, ReturnType<typeof readerOf>>();

export function readerFor(definition: Definition) {
  const reader = readers.get(definition) ?? readerOf(definition);
  readers.set(definition, reader);
  return reader;
}

export const meaningIn = (definition: Definition, name: string): Meaning =>
  readerFor(definition).meanings.get(name) ?? {};

export function formulaIn(definition: Definition, text: string): Formula {
  const { pattern, parsed } = readerFor(definition);
  const formula = parsed.get(text) ?? parseFormula(text, pattern);
  parsed.set(text, formula);
  return formula;
}

/** None for one that is blank or cannot be read. */
export function namesUsed(definition: Definition, text: string): string[] {
  return (text.trim() && attempt(() => namesIn(formulaIn(definition, text))).value) || [];
}

/** A definition, with the values of its names at one moment and for one person. */
export interface Values {
  definition: Definition;
  lookup: Lookup;
}

export function numberOf<Blank = number>({ definition, lookup }: Values, text: string, blank: Blank): number | Blank {
  return text.trim() ? evaluate(formulaIn(definition, text), lookup) : blank;
}

/** A blank condition holds. */
export const holds = (values: Values, text: string) => numberOf(values, text, 1) !== 0;

export function withWords(values: Values, words: Partial<Record<string, number>>): Values {
  return { ...values, lookup: (name) => (Object.hasOwn(words, name) ? words[name] : undefined) ?? values.lookup(name) };
}

/** A formula in braces, within a text. */
export const BRACES = /\{([^{}]{1,500})\}/g;
