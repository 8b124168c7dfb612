// Pasted text as lines of cells, whatever it was copied from.
import Papa from "papaparse";
import { bareRange, headsNumbers, isRun, rangeAt } from "./ranges";

export interface Line {
  cells: string[];
  /** Markdown has marked it as a heading. */
  isHeading?: boolean;
  /** It had a bullet, and is not within another item. */
  isItem?: boolean;
  /** An empty line stands before it. */
  isParted?: boolean;
  /** The sign with which it begins, if that could be a footnote's. */
  mark?: string;
}

const isRule = (line = "") => /^[\s|:+=_-]+$/.test(line) && /[-=_]{2}|^\|[\s|:]*-/.test(line);
const BULLET = /^(\s*)[-*+•◦▪‣·●]\s+/;

function plain(cell: string): string {
  return cell
    .replace(/<br\s*\/?>/gi, " ")
    .replace(/(\*\*|__|`)(.{1,2000}?)\1/g, "$2")
    .replace(/(?<![\p{L}\p{N}\\])([*_])([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\p{L}\p{N}])/gu, "$2")
    .replace(/\[\[(?:\/r(?:oll)? )?([^[\]]+)\]\]/g, "$1")
    .replace(/(?<![@\w])\[([^[\]]+)\]\([^()\s]+\)/g, "$1")
    .replace(/\\([|*_.[\]#-])/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

const most = (lines: readonly string[], holds: (line: string) => boolean) =>
  2 * lines.filter(holds).length > lines.length;

/** A spreadsheet quotes a cell that holds a line break. A quote that only begins a sentence is text. */
function delimited(text: string, delimiter: string): string[][] {
  const tight = delimiter === "\t" ? text : text.replaceAll(`${delimiter} "`, `${delimiter}"`);
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
  return errors.length === 0 ? data : text.split("\n").map((line) => line.split(delimiter));
}

/** Whether this sign sets off a column of numbers: the first, or one that dice head. */
function divides(text: string, delimiter: string): boolean {
  const rows = delimited(text, delimiter).filter((cells) => cells.length > 1);
  const at = Math.max(0, rows[0]?.findIndex((cell) => headsNumbers(cell)) ?? 0);
  return isRun(rows.flatMap((cells) => bareRange(cells[at]?.trim()) ?? []));
}

function split(text: string): Line[] {
  const all = text.split("\n");
  const lines = all.filter((line) => line.trim());
  const firstRule = all.findIndex(isRule);
  const isBarred = (line: string) => /(?<!\\)\|/.test(line);
  if (
    most(
      lines.filter((line) => !isRule(line)),
      isBarred,
    ) ||
    lines.some((line) => isBarred(line) && isRule(line))
  )
    return all.map((line, index) => ({
      cells: isRule(line)
        ? []
        : line
            .trim()
            .replace(/^\||(?<!\\)\|$/g, "")
            .split(/(?<!\\)\|/),
      isHeading: index + 1 === firstRule,
    }));
  const separator = [",", ";"].find((each) =>
    most(lines, (line) => {
      const [first = "", second = " "] = line.split(each);
      return rangeAt(first.replaceAll('"', ""))?.rest === "" && !/^(\s|\d+(\s|,|:))/.test(second);
    }),
  );
  const delimiter = ["\t", ";", ","].find((each) => divides(text, each)) ?? (text.includes("\t") ? "\t" : separator);
  if (delimiter) return delimited(text, delimiter).map((cells) => ({ cells }));
  // Columns that are only lined up with spaces, unless those merely follow a full stop.
  const spaced = all.map((line) => line.trim().split(/(?<![.!?])\s{2,}|\s{3,}/));
  const widths = spaced.flatMap((cells) => (rangeAt(cells[0] ?? "") ? cells.length : []));
  const isLinedUp = widths.length > 1 && widths.slice(0, -1).every((width) => width > 1 && width === widths[0]);
  return all.map((line, index) => ({
    cells: isRule(line) ? [] : isLinedUp ? (spaced[index] ?? []) : [line],
    isHeading: line === lines[0] && index + 1 === firstRule && !rangeAt(line),
  }));
}

/** A quotation's marks, which would otherwise read as "more than". */
function unquoted(text: string): string {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.length > 1 && lines.every((line) => line.startsWith(">") && !/^>[=\d]/.test(line))
    ? text.replace(/^> ?/gm, "")
    : text;
}

export function linesOf(pasted: string): Line[] {
  const text = pasted
    .normalize("NFC")
    .replace(/\r\n?|[\u2028\u2029\f\v]/g, "\n")
    .replace(/\u00ad\n/g, "")
    .replace(/[\u00ad\u200b\u2060\ufeff\0]/g, "")
    .replace(/[\ufb00-\ufb06\uff10-\uff19]/g, (each) => each.normalize("NFKC"))
    .replace(/[│┃║]/g, "|")
    .replace(/[\u2500-\u257f]/g, "-")
    .replace(/^(?:```.*|sep=.)$/gm, "");
  const all = split(unquoted(text));
  const indentOf = ({ cells }: Line) => BULLET.exec(cells[0] ?? "")?.[1]?.length;
  const outermost = all.reduce((least, line) => Math.min(least, indentOf(line) ?? least), Infinity);
  const isBold = ({ cells }: Line) => cells.length === 1 && /^\s*\*\*[^*\d][^*]*\*\*\s*$/.test(cells[0] ?? "");
  const bold = all.filter(isBold);
  const title = bold.length === 1 && bold[0] === all.find(({ cells }) => cells.join("").trim()) ? bold[0] : undefined;
  const lines = all
    .map((line, index): Line => {
      const [first = "", ...others] = line.cells;
      const before = all[index - 1]?.cells;
      return {
        cells: [first.replace(/^\s*#{1,6}\s+/, "").replace(BULLET, ""), ...others].map(plain),
        isHeading: line.isHeading === true || line === title || /^\s*#{1,6}\s/.test(first),
        isItem: indentOf(line) === outermost,
        isParted: before !== undefined && before.length > 0 && !before.join("").trim(),
        mark: /^\s*(\*{1,3}(?=[^*]*$)|[†‡¹²³]|\[\^\w+\])/.exec(first.replaceAll("\\*", "*"))?.[1],
      };
    })
    .filter(({ cells }) => cells.some(Boolean));
  const used = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  return lines.map((line) => ({ ...line, cells: line.cells.filter((_, column) => used.has(column)) }));
}
