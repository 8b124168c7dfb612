// The rows of a table whose lines have numbers.
import { refuse } from "../../sdk";
import { byRange, highEnd, lowEnd, type Range } from "../definition/rows";
import { MOST } from "../definition/schema";
import { DICE, withoutDice, type Dice } from "./dice";
import type { Line } from "./lines";
import { bareRange, follows, isRun, rangeAt } from "./ranges";

export interface PastedRow extends Range {
  cells: string[];
}

const isLower = (text: string) => /^\p{Ll}/u.test(text);
function areCapitalised(all: readonly string[]): boolean {
  const texts = all.filter((text) => /^\p{L}/u.test(text));
  return 2 * texts.filter(isLower).length < texts.length;
}
export const joined = (text: string, more: string) =>
  /\p{L}-$/u.test(text) && isLower(more) ? text.slice(0, -1) + more : [text, more].filter(Boolean).join(" ");

/** The numbers of the lines that begin a row. A line that was only wrapped may begin with a number too. */
export function startsIn(lines: readonly Line[], dice: Dice) {
  const heads = lines.map(({ cells }) => rangeAt(cells[0] ?? ""));
  const all = heads.filter((head) => head !== undefined);
  if (all.length > 1.5 * MOST.rows) refuse("builder.paste.tooManyRows", { limit: MOST.rows });
  const isCapitalised = areCapitalised(all.map(({ rest }) => rest));
  const isBare = 2 * all.filter(({ rest }) => !rest).length > all.length;
  let before: Range | undefined;
  return heads.map((head, index) => {
    if (!head) return undefined;
    const previous = before;
    const isNext = !previous || follows(previous, head);
    const isResumed = previous && all.slice(all.indexOf(head) + 1).some((later) => follows(previous, later));
    const isAlone = !all.some((other) => follows(other, head) || follows(head, other));
    const isOutside = dice !== undefined && lowEnd(head) > dice.most;
    const looksWrapped = head.rest !== "" && (isBare || (isCapitalised && isLower(head.rest)));
    const isWhole = (lines[index]?.cells.length ?? 0) > 1;
    const isStray = isAlone && (isResumed === true || isOutside) && head.from === head.to;
    if (
      !isWhole &&
      (isNext
        ? looksWrapped && (isResumed === true || (isOutside && head === all.at(-1)))
        : looksWrapped || (isStray && (!isCapitalised || !head.rest || isOutside)))
    )
      return undefined;
    return (before = head);
  });
}

const hasGap = (rows: readonly Range[]) =>
  byRange(rows).some((row, index, all) => index > 0 && !follows(all[index - 1] ?? row, row));

/** Tables that stand side by side, or run on in a line: takes each next number out of the row that holds it. */
export function unfolded(rows: readonly PastedRow[], dice: Dice): PastedRow[] {
  const all = rows.map((row) => ({ ...row }));
  // In "Wolf with 5 cubs" no row begins, where the others begin with capitals.
  const isCapitalised = areCapitalised(rows.map(({ cells }) => cells[0] ?? ""));
  for (let turn = 0; all.length <= MOST.rows;) {
    const sorted = byRange(all);
    const last = sorted.find((row, index) => !follows(row, sorted[index + 1] ?? row));
    const cutIn = ({ cells }: PastedRow) => {
      for (const [column, cell] of cells.entries())
        for (const { index } of cell.matchAll(/(?<=^|\s)[\d(>≥]/g)) {
          const head = rangeAt(cell.slice(index));
          if (!last || !head || !follows(last, head) || (isCapitalised && isLower(head.rest))) continue;
          const left = [...cells.slice(0, column), cell.slice(0, index).replace(/[\s,;]+$/, "")].filter(
            (each, at) => each || at < column,
          );
          const right = [head.rest, ...cells.slice(column + 1)].slice(head.rest ? 0 : 1);
          if (left.some(Boolean) && right.some(Boolean))
            return { left, right: { from: head.from, to: head.to, cells: right } };
        }
      return undefined;
    };
    const order = [...all.slice(turn), ...all.slice(0, turn)];
    const row = order.find(cutIn);
    const cut = row && cutIn(row);
    if (!cut) break;
    row.cells = cut.left;
    all.push(cut.right);
    turn = all.indexOf(row) + 1;
  }
  const [cuts, top] = [all.length - rows.length, Math.max(...rows.map(highEnd))];
  const isWanted = dice ? top < dice.most : cuts >= Math.max(2, rows.length - 1);
  return !hasGap(all) && (hasGap(rows) || isWanted) ? all : [...rows];
}

/** Tables side by side with the same numbers are columns of one. With other numbers they cannot be one roll. */
export function withoutRepeats(rows: readonly PastedRow[], names: readonly string[]) {
  const isSame = (row: Range, other?: Range) => row.from === other?.from && row.to === other.to;
  const spread = rows.map((row) =>
    row.cells.flatMap((cell) => {
      const cuts = [...cell.matchAll(/ (\d[\d–-]*)[.:)]? (?=\p{Lu})/gu)].filter(([, own]) =>
        isSame(row, bareRange(own)),
      );
      return [0, ...cuts.map((cut) => cut.index + cut[0].length)].map((from, at) => cell.slice(from, cuts[at]?.index));
    }),
  );
  const width = spread[0]?.length ?? 0;
  if (rows.length > 1 && rows.every(({ cells }, index) => cells.length < width && spread[index]?.length === width)) {
    const headings = names
      .join(" ")
      .split(/(?:^| )\d{0,2}[dD]\d+ /)
      .filter(Boolean);
    return {
      rows: rows.map((row, index) => ({ ...row, cells: spread[index] ?? [] })),
      names: headings.length === width ? headings : [],
    };
  }
  const isRepeat = (rows[0]?.cells ?? []).slice(0, 3 * MOST.columns).map((_, column, all) => {
    const ranges = rows
      .map(({ cells }) => cells[column])
      .filter((cell) => /[^-–—]/.test(cell ?? ""))
      .map(bareRange);
    if (column === all.length - 1 || !isRun(ranges)) return false;
    const isDie = DICE.test(names[column] ?? "") && !withoutDice(names[column] ?? "");
    if (rows.every((row, index) => isSame(row, ranges[index]))) return isDie || (column > 0 && !names[column]);
    const isAlike = ranges[0]?.from === rows[0]?.from && ranges.at(-1)?.to === rows.at(-1)?.to;
    return isDie || isAlike ? refuse("builder.paste.twoTables", { column: column + 2 }) : false;
  });
  const kept = (cells: readonly string[]) => cells.filter((_, column) => !isRepeat[column]);
  return { rows: rows.map((row) => ({ ...row, cells: kept(row.cells) })), names: kept(names) };
}

export function numberedRows(lines: readonly Line[], starts: ReturnType<typeof startsIn>, heading: readonly Line[]) {
  const groups: { range: Range; lines: string[][] }[] = [];
  const repeats = new Set(heading.map(({ cells }) => cells.join()));
  for (const [index, { cells, isHeading }] of lines.entries()) {
    const start = starts[index];
    const isPageNumber = cells.length === 1 && /^\d+$/.test(cells[0] ?? "") && !!groups.at(-1)?.lines.length;
    const own = start ? [start.rest, ...cells.slice(1)].slice(start.rest ? 0 : 1) : cells.slice(cells[0] ? 0 : 1);
    if (start) groups.push({ range: { from: start.from, to: start.to }, lines: own.length > 0 ? [own] : [] });
    else if (!repeats.has(cells.join()) && !isPageNumber && !isHeading) groups.at(-1)?.lines.push(own);
  }
  return groups;
}
