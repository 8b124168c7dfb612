// Tables whose numbers are not at the head of each line, and lists that have none.
import { refuse } from "../../sdk";
import type { Line } from "./lines";
import { bareRange, headsNumbers, isRun, rangeAt } from "./ranges";

export const hasNumber = ({ cells }: Line) => rangeAt(cells[0] ?? "") !== undefined;

/** The numbers run along the top. */
function turned(lines: Line[]): Line[] {
  const top = lines.slice(0, 3).findIndex(({ cells }) => cells.length > 2 && isRun(cells.slice(1).map(bareRange)));
  const [numbers, below] = [lines[top]?.cells, lines.slice(top + 1)];
  if (!numbers || below.length === 0 || below.some(hasNumber)) return lines;
  const columns = numbers.map((cell, at) => ({ cells: [cell, ...below.map(({ cells }) => cells[at] ?? "")] }));
  return [...lines.slice(0, top), ...columns];
}

/** The numbers are in a later column, which dice head. */
function fromWithin(lines: Line[]): Line[] {
  const at = lines[0]?.cells.findIndex((cell) => headsNumbers(cell)) ?? -1;
  if (at < 1 || lines.some(hasNumber) || !isRun(lines.slice(1).map(({ cells }) => bareRange(cells[at])))) return lines;
  return lines.map((line) => ({ ...line, cells: [line.cells[at] ?? "", ...line.cells.toSpliced(at, 1)] }));
}

/** The numbers end each line. "Room 1, Room 2" are names, so one must be a range, or dice must head them. */
function fromTheRight(lines: Line[]): Line[] {
  if (2 * lines.filter(hasNumber).length > lines.length) return lines;
  const moved = lines.map(({ cells }) => {
    if (cells.length > 1) return [...cells.slice(-1), ...cells.slice(0, -1)];
    const [text = ""] = cells;
    const end = /\s\(?(\d{1,3}(?:\s?[-–—]\s?\d{1,3}|\+)?)\)?$/.exec(text);
    return end ? [end[1] ?? "", text.slice(0, end.index).replace(/(?:\s?\.){2,80}$|:$/, "")] : cells;
  });
  const first = moved.findIndex(([cell]) => bareRange(cell));
  const ranges = moved.slice(first).map(([cell]) => bareRange(cell));
  const isMeant = headsNumbers(moved[first - 1]?.[0]) || ranges.some((each) => each?.from !== each?.to);
  if (first < 0 || first > 2 || !isRun(ranges) || !isMeant) return lines;
  return lines.map((line, index) => ({ ...line, cells: moved[index] ?? [] }));
}

/** A PDF may give the whole column of numbers, and then the texts. */
function zipped(lines: Line[]): Line[] {
  const isBare = ({ cells }: Line) => cells.length === 1 && bareRange(cells[0]) !== undefined;
  const [first, last] = [lines.findIndex(isBare), lines.findLastIndex(isBare)];
  const [numbers, texts] = [lines.slice(first, last + 1), lines.slice(last + 1)];
  if (texts.length === 0 || !numbers.every(isBare) || !isRun(numbers.map(({ cells }) => bareRange(cells[0]))))
    return lines;
  if (texts.some(hasNumber) && texts.length !== numbers.length) return lines;
  // One more is the heading of the texts, if the numbers had one too.
  const spare = texts.length - numbers.length;
  if (spare !== 0 && !(spare === 1 && first > 0))
    refuse("builder.paste.unpaired", { numbers: numbers.length, texts: texts.length });
  const rows = numbers.map(({ cells }, index) => ({ cells: [...cells, ...(texts[index + spare]?.cells ?? [])] }));
  return [...lines.slice(0, first), ...texts.slice(0, spare), ...rows];
}

/** A spreadsheet has a row's two ends in two columns. */
function withEndsJoined(lines: Line[]): Line[] {
  const rows = lines.filter(hasNumber);
  const isWhole = (cell = "") => /^\d+$/.test(cell);
  const ranges = rows.map(({ cells: [from, to, text] }) =>
    isWhole(from) && isWhole(to) && text ? bareRange(`${from}-${to}`) : undefined,
  );
  if (!isRun(ranges) || ranges.every((each) => each?.from === each?.to)) return lines;
  return lines.map((line) => {
    const [from, to, ...rest] = line.cells;
    return rest.length > 0 ? { ...line, cells: [hasNumber(line) ? `${from}-${to}` : "", ...rest] } : line;
  });
}

/** In "1 - Rain, 2 - 10 orcs, 3 - Fog" the dash is no range. */
function withoutDashes(lines: Line[]): Line[] {
  const DASHED = /^(\d+) [-–—] /;
  const rows = lines.filter(hasNumber);
  if (rows.length < 3 || !isRun(rows.map(({ cells }) => bareRange(DASHED.exec(cells[0] ?? "")?.[1])))) return lines;
  return lines.map((line) => ({ ...line, cells: line.cells.with(0, line.cells[0]?.replace(DASHED, "$1: ") ?? "") }));
}

/** Rows may be written as headings, and a Markdown table without one has its first row there. */
function withRowsUnmarked(lines: Line[]): Line[] {
  const rows = lines.filter(hasNumber);
  if (!isRun(rows.slice(0, 2).map(({ cells }) => rangeAt(cells[0] ?? "")))) return lines;
  return lines.map((line) => (hasNumber(line) ? { ...line, isHeading: false } : line));
}

/** A sentence that stands apart under a plain list of things that are none. */
function withoutAfterword(lines: Line[]): Line[] {
  const isSentence = ({ cells }: Line) => /[.!]$/.test(cells.join(""));
  const end = lines.findIndex(({ isParted }, index) => index > 1 && isParted);
  const [list, below] = [lines.slice(0, end), lines.slice(end)];
  return end > 3 &&
    !lines.some(hasNumber) &&
    !list.some(isSentence) &&
    below.every((line) => isSentence(line) && !line.mark && !line.isItem)
    ? list
    : lines;
}

/** Markdown lets every item be "1.". */
function withOnesAsBullets(lines: Line[]): Line[] {
  const isOne = ({ cells }: Line) => /^1[.)] /.test(cells[0] ?? "");
  const rows = lines.filter(hasNumber);
  if (rows.length < 2 || !rows.every(isOne)) return lines;
  return lines.map((line) =>
    isOne(line) ? { ...line, isItem: true, cells: line.cells.with(0, line.cells[0]?.slice(3) ?? "") } : line,
  );
}

/** A spreadsheet takes "1-2" for a date, and nothing says which half is the month. */
function withoutDates(lines: Line[]): Line[] {
  const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
  const DATE = new RegExp(
    String.raw`^(?:\d\d?[-. ]+${MONTH}|${MONTH}[- ]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d)$`,
  );
  const value = lines.find(({ cells }) => cells.length > 1 && DATE.test(cells[0] ?? ""))?.cells[0];
  return value ? refuse("builder.paste.date", { value }) : lines;
}

/** One line of "Rain, Fog, Hail", with or without a name before a colon. */
function outOfOneLine(lines: Line[]): Line[] {
  const [only, second] = lines;
  const [text = ""] = only?.cells ?? [];
  if (!only || second || only.cells.length > 1 || hasNumber(only)) return lines;
  const name = text.slice(0, text.indexOf(": ") + 1);
  const items = text
    .slice(name.length)
    .trim()
    .split(text.includes("; ") ? "; " : ", ");
  if (items.length < 3) return lines;
  return [...(name ? [name] : []), ...items].map((cell) => ({ cells: [cell] }));
}

/** With each row's numbers, if it has any, at the head of its line. */
export const straightened = (lines: Line[]) =>
  [
    withoutDates,
    outOfOneLine,
    turned,
    fromWithin,
    fromTheRight,
    zipped,
    withEndsJoined,
    withoutDashes,
    withOnesAsBullets,
    withRowsUnmarked,
    withoutAfterword,
  ].reduce((all, step) => step(all), lines);
