// The numbers at the head of a pasted row.
import type { Range } from "../definition/rows";

const NUMBER = String.raw`[-−–+]?\d{1,5}`;
const BELOW = "or (?:less|lower|under|below|fewer)|and (?:under|below)|oder weniger|ou moins|o menos|ou menos";
const ABOVE = "or (?:more|higher|over|above|greater|better)|and (?:up|over|above)|oder mehr|ou plus|o más|ou mais";

const RANGE = new RegExp(
  [
    String.raw`^[(\[#]?(?:(?<sign><=?|≤|>=?|≥|up to )\s*(?<edge>${NUMBER})`,
    String.raw`|(?<from>${NUMBER})(?:\s*(?<above>\+|${ABOVE})|\s*(?<below>${BELOW})|(?<minus>[-−])(?=\s*:|$)`,
    String.raw`|(?:\s*[-‐‑‒–—−]\s*|\s+(?:to|or|bis|à|a(?!\s+\d+[\s-]+\p{Ll}))\s+|\s*(?:\.\.+|…)\s*)(?<to>${NUMBER})(?![d\d])`,
    String.raw`|(?<list>(?:[,/]\s?\d{1,2}(?!\d))+)(?=\s*:|\s+\p{Lu}|$))?)`,
    String.raw`(?:\s*[.:)\]]+(?!\d)|\s+[-–—=]+(?=\s)|[-–—](?=\p{Lu})|(?=\s|$|\p{Lu}\p{Ll}))\s*`,
  ].join(""),
  "u",
);

const valueOf = (text: string) => (/^00+$/.test(text) ? 10 ** text.length : Number(text.replace(/[−–]/, "-")));

export interface Headed extends Range {
  /** What follows the numbers. */
  rest: string;
}

/** Undefined for a text that begins with no number, or with dice. */
export function rangeAt(text: string): Headed | undefined {
  const match = RANGE.exec(text.replace(/^(\S+ )((?:Or|OR) \w+|Up to)/, (head) => head.toLowerCase()));
  if (!match?.groups) return undefined;
  const { sign, edge = "", from = "", above, below, minus, to, list } = match.groups;
  const rest = text.slice(match[0].length);
  if (sign) {
    const number = valueOf(edge);
    return /[>≥]/.test(sign)
      ? { from: number + Number(sign === ">"), to: null, rest }
      : { from: null, to: number - Number(sign === "<"), rest };
  }
  const first = valueOf(from);
  if (above) return { from: first, to: null, rest };
  if (below ?? minus) return { from: null, to: first, rest };
  const others = list?.split(/[,/]/).slice(1).map(Number) ?? [];
  if (others.some((each, index) => each !== first + index + 1)) return undefined;
  const last = to ? valueOf(to) : first + others.length;
  // "00–05" begins a table that runs to 99, and "9–0" ends a d10's.
  if (/^00+$/.test(from) && to) return { from: 0, to: last, rest };
  return { from: first, to: last === 0 && first > 0 ? 10 : last, rest };
}

/** Whether `next` comes straight after `before`, on an ordinary die or on one that is read as digits. */
export function follows({ to }: Range, { from }: Range): boolean {
  if (to === null || from === null) return false;
  const isTurn = /^[1-6]+6$/.test(String(to)) && from === to + (to % 100 === 66 ? 45 : 5);
  return from === to + 1 || isTurn;
}

/** Undefined for a cell that holds more than its numbers. */
export function bareRange(cell = ""): Range | undefined {
  const head = rangeAt(cell);
  return head?.rest === "" ? head : undefined;
}

/** Whether these are two or more ranges, each straight after the one before. */
export const isRun = (all: readonly (Range | undefined)[]) =>
  all.length > 1 &&
  all.every((each, index) => {
    const before = all[index - 1];
    return each && (!before || follows(before, each));
  });

/** The heading of a column of numbers. */
export const headsNumbers = (cell = "") => /^(?:\d{0,2}[dw](?:\d+|%)|roll)$/i.test(cell.trim());
