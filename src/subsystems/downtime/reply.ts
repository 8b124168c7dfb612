import { isSameText } from "../../parts/person";
import { actionReader, unwrapped, type Piece } from "./reply-actions";
import { anyOf, pattern, type Vocabulary } from "./vocabulary";

/*
 * Reads a player's reply into pieces, each with whom and which weeks it is for.
 */

export interface Entry {
  /** The character named above it, if any. */
  name: string | undefined;
  /** Empty for a week that is not open. */
  weeks: number[];
  piece: Piece;
}

export interface Reply {
  entries: Entry[];
  /** Quoted lines that were passed over, because the reply has words of its own. */
  skipped: number;
  /** "Week 1" was taken to be the first open week. */
  isRelative: boolean;
}

interface Line {
  text: string;
  isQuoted: boolean;
  /** Its number in a numbered list. */
  item: number | undefined;
}

const MOST_WEEKS = 60;

function linesOf(text: string, words: Vocabulary): Line[] {
  const attribution = pattern(`\\s${anyOf(words.wrote)}\\s*:$`);
  const original = pattern(`^[-_\\s]*${anyOf(words.original)}\\s*(?:[-_]{2,}|:)`);
  let isBelowOriginal = false;
  return text
    .normalize("NFKC")
    .replace(/[\u200b-\u200d\ufeff]|\*\*|__|`/g, "")
    .split(/\r\n?|\n/)
    .flatMap((raw) => {
      const tidy = raw.replace(/\s+/g, " ").trim();
      isBelowOriginal ||= original.test(tidy);
      const [marks = "", quote, item] =
        /^(>[> ]*)?(?:[-*+•◦▪‣·–—#]+ ?)?(?:\[[ x]\] )?(?:\(?(\d{1,3})(?:[.):]| -) ?|\(?[a-z]\) )?/iu.exec(tidy) ?? [];
      const line = unwrapped(tidy.slice(marks.length).replace(/^[*_]+|[*_]+$|(?<=:)[*_]+/g, ""));
      const isQuoted = isBelowOriginal || quote !== undefined || attribution.test(line);
      return /[\p{L}\p{N}]/u.test(line) ? [{ text: line, isQuoted, item: item ? Number(item) : undefined }] : [];
    });
}

/** Makes the reader of "wk 3:", "weeks 2-4", "second week" and "every week". */
function headingReader(words: Vocabulary) {
  const number = `(?:\\d{1,7}(?!\\d)|${anyOf(words.numbers)})`;
  const week = anyOf(words.week);
  const joint = `\\s*(?:[-–—,&+]|${anyOf([...words.through, ...words.and])})\\s*(?:${week}\\s*)?`;
  const numbered = `${week}[\\s.#]*(${number}(?:${joint}${number})*)`;
  const source = `(?:${numbered}|(${anyOf(words.ordinals)}|\\d{1,2}(?:st|nd|rd|th))\\s+${week}|(${anyOf(words.everyWeek)}))`;
  const heading = pattern(`^(?:${anyOf([...words.filler, ...words.afterName])}\\s+)*?${source}[\\s:=.,)–—-]*`);
  const inLine = pattern(`(?<=[.;,|/])\\s*(?=${source})|\\s+(?=${week}[\\s.#]*\\d+\\s*:)`, "g");
  const isRange = pattern(`[-–—]|\\s${anyOf(words.through)}`);
  const valueOf = (word: string) =>
    parseInt(word, 10) || Math.max(words.numbers.indexOf(word), words.ordinals.indexOf(word)) + 1;

  function read(text: string): { numbers: number[] | "all"; rest: string } | undefined {
    const found = heading.exec(text);
    if (!found) return undefined;
    const [whole, list, ordinal] = found;
    const rest = text.slice(whole.length);
    if (list === undefined) return { numbers: ordinal ? [valueOf(ordinal.toLowerCase())] : "all", rest };
    const named = (list.toLowerCase().match(pattern(`(?<!\\p{L})${anyOf(words.numbers)}|\\d+`, "g")) ?? []).map(
      valueOf,
    );
    const [from = 0, to = 0] = named;
    const isSpan = named.length === 2 && isRange.test(list) && to > from && to - from < MOST_WEEKS;
    return { numbers: isSpan ? Array.from({ length: to - from + 1 }, (_, index) => from + index) : named, rest };
  }

  /** Several weeks on one line become a line each, but "wk 1, wk 2: rest" stays one. */
  function split(text: string): string[] {
    const parts: string[] = [];
    for (const part of text.replace(inLine, "\n").split("\n")) {
      const last = parts.at(-1);
      if (last !== undefined && read(last.replace(/\s*(?:[&+]|\p{L}+)$/u, ""))?.rest === "" && !/:/.test(last))
        parts.push(`${parts.pop()} ${part}`);
      else parts.push(part);
    }
    return parts;
  }
  return { read, split };
}

export interface Reading {
  words: Vocabulary;
  names: readonly string[];
  /** The weeks that can be planned, in order. */
  open: readonly number[];
  withQuoted?: boolean;
}

export function readReply(text: string, { words, names, open, withQuoted }: Reading): Reply {
  const actionsIn = actionReader(words, names);
  const headings = headingReader(words);
  const all = linesOf(text, words);
  const understood = (line: string) => actionsIn(line).filter((piece) => typeof piece === "string" || "kind" in piece);
  const nameIn = (line: string) => {
    const label = /^([^:]+?)\s*(?::|\s[-–—]\s|$)/.exec(line);
    const [given = "", said = ""] = label ?? [];
    const fits = names.filter((name) => isSameText(name, said) || isSameText(name.split(" ")[0] ?? "", said));
    return fits.length === 1 ? { name: fits[0], rest: line.slice(given.length).trim() } : undefined;
  };
  const bodyOf = (line: string) => {
    const named = nameIn(line)?.rest ?? line;
    return headings.read(named)?.rest ?? named;
  };
  const hasOwnWords = all.some((line) => !line.isQuoted && understood(bodyOf(line.text)).length > 0);

  const found: { name: string | undefined; numbers: number[] | "all" | undefined; piece: Piece; text: string }[] = [];
  let [name, numbers]: [string | undefined, number[] | "all" | undefined] = [undefined, undefined];
  let [skipped, hasHeading] = [0, false];
  for (const [index, line] of all.entries()) {
    if (line.isQuoted && hasOwnWords && !withQuoted) {
      // An answer written straight under a quoted heading belongs to it.
      if (all[index + 1]?.isQuoted === false) numbers = headings.read(line.text)?.numbers ?? numbers;
      skipped += 1;
      continue;
    }
    const named = nameIn(line.text);
    if (named) [name, numbers] = [named.name, named.rest || name === undefined ? numbers : undefined];
    for (const part of headings.split(named?.rest ?? line.text)) {
      const heading = headings.read(part);
      hasHeading ||= heading !== undefined;
      // "1. work, rest" numbers weeks, where "1. work" numbers the actions of one.
      const isListed =
        !hasHeading && line.item !== undefined && understood(part).some((piece, at) => at > 0 || piece === "same");
      numbers = heading?.numbers ?? (isListed ? [line.item ?? 1] : numbers);
      for (const piece of actionsIn(heading?.rest ?? part)) found.push({ name, numbers, piece, text: part });
    }
  }

  const said = found.flatMap((each) => (Array.isArray(each.numbers) ? each.numbers : []));
  const [first = 1] = open;
  const isRelative = first > 1 && said.includes(1) && Math.max(...said) <= open.length;
  const entries = found.flatMap(({ name, numbers = [isRelative ? 1 : first], piece, text }): Entry[] => {
    const meant = numbers === "all" ? [...open] : numbers.map((week) => week + (isRelative ? first - 1 : 0));
    const weeks = meant.filter((week) => open.includes(week));
    const stray: Entry[] = weeks.length < meant.length ? [{ name, weeks: [], piece: { unread: text } }] : [];
    return [...(weeks.length > 0 ? [{ name, weeks, piece }] : []), ...stray];
  });
  return { entries, skipped, isRelative };
}
