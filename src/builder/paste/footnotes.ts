// What stands under a table.
import { MOST } from "../definition/schema";
import type { Line } from "./lines";
import { joined, type PastedRow } from "./numbered";
import { bareRange } from "./ranges";

/** Where the prose or footnotes under a table begin. `starts` says which lines begin a row. */
export function endOf(lines: readonly Line[], starts: readonly unknown[]): number {
  const last = starts.findLastIndex(Boolean);
  // A line after a bare number is that row's text, however far below it stands.
  const isText = (index: number) => lines[index - 1]?.cells.length === 1 && bareRange(lines[index - 1]?.cells[0]);
  const isApart = (line: Line, index: number) => !starts[index] && line.isParted === true && !isText(index);
  const hasParagraphs = lines.slice(0, last).some(isApart);
  const end = lines.findIndex(
    (line, index) =>
      index > last &&
      ((line.mark !== undefined && isMarked(lines.slice(0, last + 1), line.mark)) ||
        line.isHeading === true ||
        (!hasParagraphs && isApart(line, index))),
  );
  return end < 0 ? lines.length : end;
}

const isMarked = (lines: readonly { cells: string[] }[], mark: string) =>
  lines.some(({ cells }) => cells.some((cell) => cell.includes(mark)));

/** A card shows one row, so a footnote goes into each row that has its mark. */
export function withFootnotes(rows: readonly PastedRow[], below: readonly Line[]): PastedRow[] {
  const notes = below
    .flatMap(({ mark, cells: [text = ""] }, index) => {
      if (!mark) return [];
      const rest = below.slice(index + 1);
      const end = rest.findIndex((line) => line.mark !== undefined || line.isParted);
      const lines = [text, ...rest.slice(0, end < 0 ? undefined : end).map(({ cells }) => cells.join(" "))];
      return { mark, text: lines.reduce(joined).replace(mark, "").replace(/^:? /, "") };
    })
    .slice(0, MOST.steps);
  const noted = (cell: string) => {
    const marks: string[] = cell.match(/\*+|[†‡¹²³]|\[\^\w+\]/g) ?? [];
    return notes
      .filter(({ mark }) => marks.includes(mark))
      .reduce((text, note) => `${text.replace(note.mark, "")} (${note.text})`, cell);
  };
  return rows.map((row) => ({ ...row, cells: row.cells.map(noted) }));
}
