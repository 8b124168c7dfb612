// Reads a table as people copy it from blogs, PDFs, Markdown and spreadsheets.
import { clipped, LIMITS, refuse } from "../../sdk";
import { facesOf } from "../definition/pool";
import { byRange, lowEnd } from "../definition/rows";
import { MOST } from "../definition/schema";
import { DICE, DICE_WORDS, diceIn, guessed, withoutDice } from "./dice";
import { endOf, withFootnotes } from "./footnotes";
import { hasNumber, straightened } from "./layouts";
import { linesOf, type Line } from "./lines";
import { joined, numberedRows, startsIn, unfolded, withoutRepeats, type PastedRow } from "./numbered";
import { follows, rangeAt } from "./ranges";

export interface Pasted {
  title: string;
  /** The prose under it. */
  help: string;
  dice: string;
  columns: string[];
  rows: PastedRow[];
}

/** Gaps and overlaps are left in, for the definition's own check to name. */
export function readTable(text: string): Pasted {
  if (text.length > MOST.characters) refuse("builder.paste.tooLong", { limit: MOST.characters });
  const pasted = linesOf(text);
  if (pasted.length > 6 * MOST.rows || pasted.some(({ cells }) => cells.length > 2 * MOST.rows))
    refuse("builder.paste.tooManyRows", { limit: MOST.rows });
  const lines = straightened(pasted);
  const opens = (line: Line, index: number) => {
    const head = rangeAt(line.cells[0] ?? "");
    // "100 things in a pocket" above row 1 is a title.
    const next = head && rangeAt(lines.slice(index + 1).find(hasNumber)?.cells[0] ?? "");
    const isTitle = index < 3 && line.cells.length === 1 && next?.from === 1 && (head?.from ?? 0) > 2;
    return head && !line.isHeading && !isTitle;
  };
  const firstRow = lines.findIndex(opens);
  const heads = lines.flatMap(({ cells }) => rangeAt(cells[0] ?? "") ?? []);
  const isNumbered =
    firstRow >= 0 &&
    (2 * heads.length > lines.length ||
      heads.some((head, index) => follows(head, heads[index + 1] ?? head)) ||
      (lowEnd(heads[0] ?? { from: 2, to: 2 }) <= 1 && (heads.length > 1 || firstRow === lines.length - 1)));

  const isBulleted = lines.filter(({ isItem }) => isItem).length > 1;
  const isHeading = ({ cells: [first = "", second], isHeading }: Line, index: number) => {
    const others = lines.slice(index + 1);
    const standsApart = others.length > 2 && others.every(({ isParted }, at) => isParted === (at === 0));
    // Columns have their names above them, if a usual die fits the rest.
    const namesColumns = second !== undefined && [4, 6, 8, 10, 12, 20, 100].includes(others.length);
    const namesDie = /^[dD]\d+ \p{Lu}/u.test(first) && !others.some(({ cells }) => DICE.test(cells[0] ?? ""));
    const dice = index < 2 ? diceIn(first) : undefined;
    const count = dice?.digits ? facesOf(dice.digits).length : dice && dice.most - dice.least + 1;
    return (
      isHeading === true ||
      (index === 0 && (first.endsWith(":") || standsApart || namesColumns || namesDie)) ||
      (dice && (!withoutDice(first) || count === lines.length - index - 1))
    );
  };
  const headingLength = isNumbered
    ? firstRow
    : isBulleted
      ? lines.findIndex(({ isItem }) => isItem)
      : lines.slice(0, 3).findLastIndex(isHeading) + 1;
  const [heading, rest] = [lines.slice(0, headingLength), lines.slice(headingLength)];
  const diceLine = heading.findLastIndex(({ cells }) => diceIn(cells.join(" ")));
  const dice = diceIn(heading[diceLine]?.cells.join(" ") ?? "");
  const starts = isNumbered ? startsIn(rest, dice) : [];
  const end = endOf(rest, isNumbered ? starts : rest.map(({ isItem, mark }) => (isBulleted ? isItem : !mark)));
  const body = rest.slice(0, end);
  let names = heading.at(-1)?.cells ?? [];
  let rows: PastedRow[];

  if (isNumbered) {
    const groups = numberedRows(body, starts, heading);
    // A web page's table may be copied with one cell to a line.
    const stacked = diceLine < 0 ? [] : heading.slice(diceLine + 1).flatMap(({ cells }) => cells);
    const isStacked =
      stacked.length > 1 &&
      groups.every((each) => each.lines.length === stacked.length && each.lines.flat().length === stacked.length);
    const merged = (all: string[][]) =>
      all.reduce(
        (cells, more) =>
          Array.from({ length: Math.max(cells.length, more.length) }, (_, at) =>
            joined(cells[at] ?? "", more[at] ?? ""),
          ),
        [],
      );
    rows = unfolded(
      groups.map(({ range, lines }) => ({ ...range, cells: isStacked ? lines.flat() : merged(lines) })),
      dice,
    );
    names = isStacked ? stacked : names.length > 1 ? names.slice(1) : names;
    ({ rows, names } = withoutRepeats(rows, names));
    if (rows.at(-1)?.to === 0 && rows[0]?.from === 1) Object.assign(rows.at(-1) ?? {}, { from: 10, to: 10 });
    if (rows[0]?.from === 100 && rows[1]?.from === 1) Object.assign(rows[0], { from: 0, to: 0 });
  } else {
    const faces = dice?.digits && facesOf(dice.digits);
    const items: string[][] = [];
    for (const { cells, isItem } of body)
      items.push(isItem || !isBulleted ? cells : [joined(items.pop()?.join(" ") ?? "", cells.join(" "))]);
    rows = items.map((cells, index) => {
      const number = faces?.[index] ?? (dice?.least ?? 1) + index;
      return { from: number, to: number, cells };
    });
  }

  if (rows.length === 0) refuse("builder.paste.nothing");
  rows = withFootnotes(rows, rest.slice(end));
  if (rows.length > MOST.rows) refuse("builder.paste.tooManyRows", { limit: MOST.rows });
  const width = Math.max(...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1), 1);
  if (width > MOST.columns) refuse("builder.paste.tooManyColumns", { limit: MOST.columns });
  const long = rows.findIndex(({ cells }) => cells.some((cell) => cell.length > MOST.text));
  if (long >= 0) refuse("builder.paste.longRow", { row: long + 1, limit: MOST.text });
  rows = byRange(rows).map((row) => ({ ...row, cells: row.cells.slice(0, width) }));
  const titles = heading.flatMap(({ cells }) => cells.map((cell) => withoutDice(cell).replace(/^(.+) \1$/, "$1")));
  const isFromZero = rows[0]?.from === 0 && dice && rows.at(-1)?.to === dice.most - 1;
  // Dice that a later column only mentions are not the table's, unless they fit it.
  const [own = ""] = heading[diceLine]?.cells ?? [];
  const isMentioned = DICE_WORDS.test(own);
  const [first, last] = [rows[0]?.from ?? dice?.least, rows.at(-1)?.to ?? dice?.most];
  const isOther = isMentioned && (first !== dice?.least || last !== dice?.most);
  return {
    title: clipped(titles.find(Boolean) ?? "", 80),
    help: clipped(
      rest
        .slice(end)
        .flatMap(({ mark, cells }) => (mark ? [] : cells.join(" ")))
        .join("\n"),
      MOST.text,
    ),
    dice: dice && !isFromZero && !isOther ? dice.text : guessed(rows),
    columns: width > 1 ? Array.from({ length: width }, (_, at) => clipped(names[at] ?? "", LIMITS.name)) : [],
    rows,
  };
}
