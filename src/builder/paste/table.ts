// Reads a table as people copy it from blogs, PDFs, Markdown and spreadsheets.
import { clipped, LIMITS, refuse } from "../../sdk";
import { facesOf } from "../definition/pool";
import { byRange, highEnd, lowEnd, type Range } from "../definition/rows";
import { MOST } from "../definition/schema";
import { hasNumber, straightened } from "./layouts";
import { linesOf, type Line } from "./lines";
import { bareRange, follows, isRun, rangeAt } from "./ranges";

interface PastedRow extends Range {
  cells: string[];
}

export interface Pasted {
  title: string;
  /** The prose under it. */
  help: string;
  dice: string;
  columns: string[];
  rows: PastedRow[];
}

const DICE = /(?<![\p{L}\p{N}])(\d{0,2})[dw](\d{1,4}|%|F)(?:\s*([+−-])\s*(\d{1,3})(?![d\d]))?(?![\p{L}\p{N}])/iu;
const TWO_KINDS = /(?<![\p{L}\p{N}])(\d{0,2})[dw](\d{1,3}) ?\+ ?(\d{0,2})[dw](\d{1,3})(?![\p{L}\p{N}])/iu;
const DICE_WORDS = /^(?:roll(?: an?)?|die|dice|#|no\.?|result|total)$/i;

/** Those of a heading, with the least and the most that they show. */
function diceIn(text: string) {
  const [, many, size, sign, more = "0"] = DICE.exec(text) ?? [];
  const [, ...pair] = TWO_KINDS.exec(text) ?? [];
  if (pair.length > 0) {
    const [a = 1, aSides = 1, b = 1, bSides = 1] = pair.map((each) => Number(each || 1));
    return { text: `${a}d${aSides} + ${b}d${bSides}`, least: a + b, most: a * aSides + b * bSides, digits: undefined };
  }
  if (!size) return undefined;
  const [count, bonus] = [Number(many || 1), Number(more) * (sign === "+" ? 1 : -1)];
  const digits = count === 1 && (size === "66" || size === "666") ? (`d${size}` as const) : undefined;
  const sides = /f/i.test(size) ? "fate" : size === "%" || size === "00" ? 100 : Number(size);
  const faces = facesOf(digits ?? sides);
  const [least, most] = [count * (faces[0] ?? 1) + bonus, count * (faces.at(-1) ?? 1) + bonus];
  const plain = digits ?? `${count}d${sides === "fate" ? "F" : sides}`;
  return { text: bonus ? `${plain} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : plain, least, most, digits };
}

type Dice = ReturnType<typeof diceIn>;

function withoutDice(text: string): string {
  const rest = text
    .slice(0, MOST.formula)
    .replace(TWO_KINDS, "d6")
    .replace(new RegExp(String.raw`\(?(?:roll(?: an?)? )?${DICE.source}\)?`, "giu"), " ")
    .replace(/^[\s:,–—-]+|[\s:,–—-]+$/g, "")
    .replace(/\s+/g, " ");
  return DICE_WORDS.test(rest) ? "" : rest;
}

const isLower = (text: string) => /^\p{Ll}/u.test(text);
function areCapitalised(all: readonly string[]): boolean {
  const texts = all.filter((text) => /^\p{L}/u.test(text));
  return 2 * texts.filter(isLower).length < texts.length;
}
const joined = (text: string, more: string) =>
  /\p{L}-$/u.test(text) && isLower(more) ? text.slice(0, -1) + more : [text, more].filter(Boolean).join(" ");

/** The numbers of the lines that begin a row. A line that was only wrapped may begin with a number too. */
function startsIn(lines: readonly Line[], dice: Dice) {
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
function unfolded(rows: readonly PastedRow[], dice: Dice): PastedRow[] {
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

/** Where the prose or footnotes under a table begin. `starts` says which lines begin a row. */
function endOf(lines: readonly Line[], starts: readonly unknown[]): number {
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
function withFootnotes(rows: readonly PastedRow[], below: readonly Line[]): PastedRow[] {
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

/** Tables side by side with the same numbers are columns of one. With other numbers they cannot be one roll. */
function withoutRepeats(rows: readonly PastedRow[], names: readonly string[]) {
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

function numberedRows(lines: readonly Line[], starts: ReturnType<typeof startsIn>, heading: readonly Line[]) {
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

function guessed(rows: readonly Range[]): string {
  const [first = { from: 1, to: 1 }, last = first] = [rows[0], rows.at(-1)];
  const ends = rows.flatMap(({ from, to }) => [from, to]).filter((each) => each !== null);
  for (const [die, pattern] of [
    ["d66", /^[1-6]{2}$/],
    ["d666", /^[1-6]{3}$/],
  ] as const)
    if (ends.every((each) => pattern.test(String(each))) && Math.max(...ends) > 1.5 * Math.min(...ends)) return die;
  const [least, most] = [first.from, last.to];
  if (least === null || most === null) {
    const fits = (low: number, high: number) =>
      (least === null ? low <= highEnd(first) : low === least) &&
      (most === null ? high >= lowEnd(last) : high === most);
    const usual = [
      [1, 6],
      [2, 6],
      [1, 20],
      [3, 6],
      [1, 100],
    ] as const;
    const [count, sides] = usual.find(([many, size]) => fits(many, many * size)) ?? [1, Math.max(2, ...ends)];
    return `${count}d${sides}`;
  }
  if (least > 1 && least <= 10 && [4, 6, 8, 10, 12, 20].includes(most / least)) return `${least}d${most / least}`;
  const sides = most - least + 1;
  const die = sides === 66 || sides === 666 ? `1d(${sides})` : `1d${sides}`;
  return least === 1 ? die : `${die} ${least < 1 ? "-" : "+"} ${Math.abs(least - 1)}`;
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
