// A roll's odds, as lines for a card.
import { clipped, phrase, type Word } from "../../sdk";
import { BRACES, numberOf, type Values } from "../definition/names";
import { poolOf } from "../definition/pool";
import { byRange, rangeText, type Range } from "../definition/rows";
import type { Roll, Row } from "../definition/schema";
import { shownChance } from "../odds/fraction";
import { casesOf, chanceOf, chancesByRow, type Cases } from "../odds/rolls";
import type { OddsLine } from "./board";
import { titled } from "./words";

/** The columns that a roll reads, counted from 0. */
export function columnsOf({ columns, column }: Roll, values: Values): number[] {
  const chosen = columns.length > 1 ? numberOf(values, column, undefined) : 1;
  return chosen === undefined ? [...columns.keys()] : [Math.max(0, Math.min(columns.length, chosen) - 1)];
}

export const cellOf = ({ text, cells }: Row, column: number) => [text, ...cells][column] ?? "";

/** A chosen column that is blank in a row has what the first has. */
export function cellsOf(row: Row, columns: readonly number[], isChosen: boolean) {
  return columns
    .map((column) => ({ column, text: cellOf(row, column) || (isChosen ? row.text : "") }))
    .filter(({ text }) => text.trim());
}

/** A total with no rows is told by its spread. */
function spreadOf(cases: Cases, rangeOf: (range: Range) => string): OddsLine[] {
  const readings = [...new Set(cases.all.map(({ reading }) => reading))].sort((a, b) => a - b);
  const stride = Math.ceil(readings.length / 12);
  return readings.flatMap((from, index) => {
    if (index % stride > 0) return [];
    const to = readings[Math.min(index + stride, readings.length) - 1] ?? from;
    const chance = chanceOf(cases, ({ reading }) => from <= reading && reading <= to);
    return { range: rangeOf({ from, to }), label: "", tone: "plain", ...shownChance(chance) };
  });
}

export interface Odds {
  cases: Cases;
  lines: (OddsLine & { row?: Row; leader?: number })[];
}

/** Undefined where they are out of reach. `names` are the rollers'. */
export function oddsOf(roll: Roll, rollers: readonly Values[], names: readonly string[]): Odds | undefined {
  const [first, cases] = [rollers[0], casesOf(roll, rollers)];
  // A total that can explode has no end, and so only rows can have odds.
  const isEndless =
    roll.rows.length === 0 && rollers.some((each) => poolOf(roll, each)?.handfuls.some(({ explodes }) => explodes));
  if (!first || !cases || (isEndless && roll.rollers !== "passes")) return undefined;
  const columns = columnsOf(roll, first);
  const labelOf = (row: Row) =>
    row.name ||
    clipped(
      cellsOf(row, columns, true)
        .map(({ text }) => text)
        .join(" · ")
        .replace(BRACES, "…"),
      80,
    );
  const byRow = chancesByRow(cases);
  // Players think in what they must roll, and not in margins.
  const [offset = 0, ...others] = new Set(
    rollers.map((each) => numberOf(each, roll.rollers === "passes" ? roll.needed : roll.against, 0)),
  );
  const raised = (end: number | null) =>
    end === null || others.length > 0 || roll.rollers === "opposed" ? end : end + offset;
  const rangeOf = ({ from, to }: Range) => rangeText({ from: raised(from), to: raised(to) });
  const line = (row: Row, label: Word, chance = byRow(row)) => ({
    row,
    range: rangeOf(row),
    label,
    tone: row.tone,
    ...shownChance(chance),
  });
  const leaders = [...names.keys(), undefined];
  const inRow = new Map<Row | undefined, Cases["all"]>();
  for (const each of roll.rollers === "opposed" ? cases.all : [])
    (inRow.get(each.row) ?? inRow.set(each.row, []).get(each.row))?.push(each);
  const rows = byRange(roll.rows).flatMap((row): Odds["lines"] => {
    if (roll.rollers !== "opposed") return [line(row, labelOf(row))];
    const all = inRow.get(row);
    if (!all) return [];
    return leaders.flatMap((leader) => {
      const chance = chanceOf({ ...cases, all }, (each) => each.leader === leader);
      const label = leader === undefined ? labelOf(row) : titled(names[leader], labelOf(row));
      return chance.ways === 0n ? [] : { ...line(row, label, chance), leader };
    });
  });
  const leads = leaders.map((leader) => ({
    leader,
    range: "",
    label: leader === undefined ? phrase("builder.play.tie") : (names[leader] ?? ""),
    tone: "plain" as const,
    ...shownChance(chanceOf(cases, (each) => each.leader === leader)),
  }));
  const specials = roll.specials.flatMap((special) => {
    const chance = chanceOf(cases, ({ met }) => met.includes(special));
    return chance.ways === 0n ? [] : { range: "★", label: special.name, tone: special.tone, ...shownChance(chance) };
  });
  return {
    cases,
    lines: [...(rows.length > 0 ? rows : roll.rollers === "opposed" ? leads : spreadOf(cases, rangeOf)), ...specials],
  };
}
