import { anyOf, pattern, type Vocabulary } from "./vocabulary";

/** Weeks by the numbers that a reply gives them, by how far off they are, or all that are open. */
export type Weeks = { numbers: number[] } | { ahead: number } | "all";

const MOST_WEEKS = 60;

/** Makes the reader of "wk 3:", "weeks 2-4", "second week", "next week" and "every week". */
export function weekReader(words: Vocabulary) {
  const number = `(?:\\d{1,7}(?!\\d)|${anyOf(words.numbers)})`;
  const [week, and] = [anyOf(words.week), anyOf(words.and)];
  const joint = `\\s*(?:[-–—,&+]|${anyOf([...words.through, ...words.and])})\\s*(?:${week}\\s*)?`;
  const numbered = `${week}[\\s.#]*(${number}(?:${joint}${number})*)`;
  const near = anyOf([...words.thisWeek, ...words.nextWeek]);
  const counted = `(${anyOf(words.ordinals)}|\\d{1,2}(?:st|nd|rd|th))\\s+${week}`;
  const source = `(?:${numbered}|${counted}|(${near})|${anyOf(words.everyWeek)})`;
  const heading = pattern(`^(?:${anyOf([...words.filler, ...words.afterName])}\\s+)*?${source}[\\s:=.,)–—-]*`);
  const inLine = pattern(
    `(?<=[.;,|/]|\\s${and})\\s*(?=(?:${anyOf(words.afterName)}\\s+)?${source})|\\s+(?=${week}[\\s.#]*\\d+\\s*:)`,
    "g",
  );
  const trailing = pattern(`^(.+?)\\s+(${near}|${anyOf(words.everyWeek)})\\s*(?:[.,;!]|${and}|$)\\s*(.*)$`);
  const isRange = pattern(`[-–—]|\\s${anyOf(words.through)}`);
  const isNext = pattern(`^${anyOf(words.nextWeek)}`);
  const valueOf = (word: string) =>
    parseInt(word, 10) || Math.max(words.numbers.indexOf(word), words.ordinals.indexOf(word)) + 1;

  function numbersIn(list: string): number[] {
    const said = list.toLowerCase().match(pattern(`(?<!\\p{L})${anyOf(words.numbers)}|\\d+`, "g")) ?? [];
    const named = said.map(valueOf);
    const [from = 0, to = 0] = named;
    const isSpan = named.length === 2 && isRange.test(list) && to > from && to - from < MOST_WEEKS;
    return isSpan ? Array.from({ length: to - from + 1 }, (_, index) => from + index) : named;
  }

  function read(text: string): { weeks: Weeks; rest: string } | undefined {
    const found = heading.exec(text);
    if (!found) return undefined;
    const [whole, list, ordinal, nearby] = found;
    const rest = text.slice(whole.length);
    if (list) return { weeks: { numbers: numbersIn(list) }, rest };
    if (ordinal) return { weeks: { ahead: valueOf(ordinal.toLowerCase()) - 1 }, rest };
    return { weeks: nearby ? { ahead: Number(isNext.test(nearby)) } : "all", rest };
  }

  /** "Rest next week" becomes "next week: rest". */
  function turned(part: string): string[] {
    const [, before, when, after] = (read(part) ? undefined : trailing.exec(part)) ?? [];
    return before ? [`${when}: ${before}`, ...(after ? turned(after) : [])] : [part];
  }

  /** Several weeks on one line become a line each, but "wk 1, wk 2: rest" stays one. */
  function split(text: string): string[] {
    const parts: string[] = [];
    for (const part of text.replace(inLine, "\n").split("\n")) {
      const last = parts.at(-1) ?? "";
      const before = read(last.replace(pattern(`[\\s,]*(?:[&+]|${and})?$`), ""));
      const isList = before?.rest === "" && !/:/.test(last);
      parts.push(isList ? `${parts.pop()} ${part}` : part);
    }
    return parts.flatMap(turned);
  }
  return { read, split };
}
