// Pasted text as lines of cells, whatever it was copied from.
import Papa from "papaparse";
import { rangeAt } from "./ranges";

export interface Line {
  cells: string[];
  /** Markdown has marked it as a heading. */
  isHeading?: boolean;
}

const RULE = /^[\s|:+=_─-]*[-=_─]{2,}[\s|:+=_─-]*$|^\|[\s|:-]*-[\s|:-]*$/;

function plain(cell: string): string {
  return cell
    .replace(/<br\s*\/?>/gi, " ")
    .replace(/(\*\*|__|`)(.+?)\1/g, "$2")
    .replace(/(?<![\p{L}\p{N}\\])([*_])(\S(?:.*?\S)?)\1(?![\p{L}\p{N}])/gu, "$2")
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
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  return errors.length === 0 ? data : text.split("\n").map((line) => line.split(delimiter));
}

function split(text: string): Line[] {
  const lines = text.split("\n").filter((line) => line.trim());
  const isBarred = (line: string) => /(?<!\\)\|/.test(line);
  if (most(lines, isBarred) || lines.some((line) => isBarred(line) && RULE.test(line)))
    return lines.map((line, index) => ({
      cells: RULE.test(line)
        ? []
        : line
            .trim()
            .replace(/^\||(?<!\\)\|$/g, "")
            .split(/(?<!\\)\|/),
      isHeading: RULE.test(lines[index + 1] ?? "") && !lines.slice(0, index).some((each) => RULE.test(each)),
    }));
  const separator = [",", ";"].find((each) =>
    most(lines, (line) => {
      const [first = "", second = " "] = line.split(each);
      return rangeAt(first.replaceAll('"', ""))?.rest === "" && !/^(\s|\d+(\s|,|:))/.test(second);
    }),
  );
  const delimiter = text.includes("\t") ? "\t" : separator;
  if (delimiter) return delimited(text, delimiter).map((cells) => ({ cells }));
  // Columns that are only lined up with spaces, unless those merely follow a full stop.
  const spaced = lines.map((line) => line.trim().split(/(?<![.!?])\s{2,}|\s{3,}/));
  const widths = spaced.flatMap((cells) => (rangeAt(cells[0] ?? "") ? cells.length : []));
  const isLinedUp = widths.length > 1 && widths.slice(0, -1).every((width) => width > 1 && width === widths[0]);
  return lines.map((line, index) => ({ cells: RULE.test(line) ? [] : isLinedUp ? (spaced[index] ?? []) : [line] }));
}

export function linesOf(pasted: string): Line[] {
  const text = pasted
    .normalize("NFC")
    .replace(/\r\n?|[\u2028\u2029\f\v]/g, "\n")
    .replace(/\u00ad\n/g, "")
    .replace(/[\u00ad\u200b\u2060\ufeff\0]/g, "")
    .replace(/[\ufb00-\ufb06\uff10-\uff19]/g, (each) => each.normalize("NFKC"))
    .replace(/^```.*$/gm, "");
  const lines = split(text)
    .map(({ cells: [first = "", ...others], isHeading }) => ({
      cells: [first.replace(/^\s*(?:#{1,6}|[-*•◦▪‣·])\s+/, ""), ...others].map(plain),
      isHeading: isHeading === true || /^\s*#{1,6}\s/.test(first),
    }))
    .filter(({ cells }) => cells.some(Boolean));
  const isUsed = (column: number) => lines.some(({ cells }) => cells[column]);
  const width = lines.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const used = Array.from({ length: width }, (_, column) => isUsed(column));
  return lines.map((line) => ({ ...line, cells: line.cells.filter((_, column) => used[column]) }));
}
