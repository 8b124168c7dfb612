// Which row a number falls in.
import { holds, namesUsed, withWords, type Values } from "./names";
import type { Roll, Row, Special } from "./schema";

export type Range = Pick<Row, "from" | "to">;

export const lowEnd = ({ from }: Range) => from ?? -Infinity;
export const highEnd = ({ to }: Range) => to ?? Infinity;

export const byRange = <Each extends Range>(rows: readonly Each[]) =>
  rows.toSorted((a, b) => (lowEnd(a) === lowEnd(b) ? 0 : lowEnd(a) - lowEnd(b)));

const signed = (value: number) => String(value).replace("-", "−");

export function rangeText({ from, to }: Range): string {
  if (from === null) return to === null ? "…" : `≤${signed(to)}`;
  if (to === null) return `${signed(from)}+`;
  return from === to ? signed(from) : `${signed(from)}${from < 0 ? " … " : "–"}${signed(to)}`;
}

/** The specials that are in force, each with its test of a face that `alike` dice show. */
export function specialsOf(roll: Roll, values: Values) {
  return roll.specials
    .filter(({ when }) => holds(values, when))
    .map((special) => ({
      special,
      readsAlike: namesUsed(values.definition, special.faces).includes("alike"),
      fits: (face: number, alike = 1) => holds(withWords(values, { face, alike }), special.faces),
    }));
}

/** `rows` are in order. A number that modifiers have pushed off the table, or between the rows of a d66, takes the next row. */
export function rowFor(rows: readonly Row[], reading: number, met: readonly Special[] = []): Row | undefined {
  if (met.some(({ replacesRow }) => replacesRow)) return undefined;
  let [found, last] = [0, rows.length - 1];
  while (found < last) {
    const middle = (found + last) >> 1;
    if (reading <= (rows[middle]?.to ?? Infinity)) last = middle;
    else found = middle + 1;
  }
  const shifted = met.reduce((index, { shift }) => index + shift, found);
  return rows[Math.max(0, Math.min(rows.length - 1, shifted))];
}

/** The least number from which on the row no longer changes. */
export const ceilingOf = (rows: readonly Row[]) =>
  Math.max(0, ...rows.flatMap(({ from, to }) => [from ?? 0, to ?? 0])) + 1;
