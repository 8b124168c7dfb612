import Papa from "papaparse";
import { refuse } from "../../engine/phrase";

const SEPARATORS = [",", ";", "\t", "|"];
/** A spreadsheet would run this. The apostrophes are so that escaping can be undone exactly. */
const FORMULA = /^'*[=+\-@＝＋－＠\t\r]/;
const ROWS_SEARCHED = 50;

function cellText(cell: string): string {
  const text = cell.replaceAll("\0", "").trim();
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

export interface Row<Column extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: Partial<Record<Column, string>>;
}

/**
 * Reads CSV or TSV as people save it. The header is the row in which `columnOf` knows the most cells, and its
 * separator is the file's. What is above it, empty rows and repeats of it are passed over.
 */
export function readSheet<Column extends string>(file: string, columnOf: (header: string) => Column | undefined) {
  const text = file.replace(/\r\n?/g, "\n");
  const parse = (delimiter: string, preview = 0) => Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const columnsIn = (cells: readonly string[]) => cells.map((cell) => columnOf(cellText(cell)));
  const [header] = SEPARATORS.flatMap((separator) =>
    parse(separator, ROWS_SEARCHED).data.map((cells, index) => ({ separator, index, columns: columnsIn(cells) })),
  )
    .map((each) => ({ ...each, known: new Set(each.columns.filter((column) => column !== undefined)) }))
    .sort((a, b) => b.known.size - a.known.size);
  if (!header || header.known.size === 0) return { columns: new Set<Column>(), headerRow: 1, rows: [] };

  const { data, errors } = parse(header.separator);
  const broken = errors.find(({ type, row = 0 }) => type === "Quotes" && row >= header.index);
  if (broken) refuse("core.sheet.quotes", { row: String((broken.row ?? 0) + 1) });
  const rows = data.flatMap((cells, index): Row<Column>[] => {
    const isHeader = () => columnsIn(cells).every((column, at) => column === header.columns[at]);
    if (index <= header.index || cells.every((cell) => !cellText(cell)) || isHeader()) return [];
    if (cells.slice(header.columns.length).some(cellText)) refuse("core.sheet.tooWide", { row: String(index + 1) });
    const known = header.columns.flatMap((column, at) =>
      column && header.columns.indexOf(column) === at ? [[column, cellText(cells[at] ?? "")]] : [],
    );
    return [{ number: index + 1, cells: Object.fromEntries(known) as Row<Column>["cells"] }];
  });
  return { columns: header.known, headerRow: header.index + 1, rows };
}

/** With the mark by which Excel knows UTF-8. Every text is quoted, so that no other separator can split a formula out of it. */
export function writeSheet(rows: readonly (readonly (string | number)[])[]): string {
  return `\ufeff${Papa.unparse([...rows], { escapeFormulae: FORMULA, quotes: (cell) => typeof cell === "string" })}\r\n`;
}
