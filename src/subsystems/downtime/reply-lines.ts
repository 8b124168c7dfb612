import { unwrapped } from "./reply-actions";
import { anyOf, pattern, type Vocabulary } from "./vocabulary";

export interface Line {
  text: string;
  isQuoted: boolean;
  /** From our own summary, which a reply often carries back. */
  isOurs: boolean;
  /** Its number in a numbered list. */
  item: number | undefined;
}

/** What was sent to the players. */
export interface Sent {
  summaries: readonly string[];
  /** The headings of the parts that tell of the past, whose lines will have changed since. */
  past: readonly string[];
}

interface Tidied extends Omit<Line, "isOurs"> {
  isBulleted: boolean;
}

/** Mail programs wrap lines, but never this short. */
const SHORTEST_WRAPPED = 25;
const MARKS = /^(>[> ]*)?([-*+•◦▪‣·–—#]+ ?)?(?:\[[ x]\] )?(?:\(?(\d{1,3})(?:[.):]| -) ?(?:- )?|\(?[a-z]\) )?(?:- )?/iu;

/** Undefined stands for a blank line. */
function tidied(text: string, words: Vocabulary): (Tidied | undefined)[] {
  const attribution = pattern(`\\s${anyOf(words.wrote)}\\s*:$`);
  const original = pattern(`^[-_\\s]*${anyOf(words.original)}\\s*(?:[-_]{2,}|:)`);
  let isBelowOriginal = false;
  return text
    .normalize("NFKC")
    .replace(/[\u200b\ufeff]|\*\*|__|`/g, "")
    .split(/\r\n?|\n/)
    .map((raw) => {
      const tidy = raw.trim().replace(/\t+/g, " - ").replace(/\s+/g, " ");
      // Two dashes alone begin a signature.
      isBelowOriginal ||= original.test(tidy) || tidy === "--";
      const [marks = "", quote, bullet, item] = MARKS.exec(tidy) ?? [];
      const line = unwrapped(tidy.slice(marks.length).replace(/^[*_]+|[*_]+$|(?<=:)[*_]+/g, ""));
      if (!/[\p{L}\p{N}]/u.test(line)) return undefined;
      const isQuoted = isBelowOriginal || quote !== undefined || attribution.test(line);
      return { text: line, isQuoted, isBulleted: bullet !== undefined, item: item ? Number(item) : undefined };
    });
}

/** A reply's lines, without their bullets and quote marks. `isForWeek` says whether a line opens with a week. */
export function linesOf(text: string, words: Vocabulary, sent: Sent, isForWeek: (line: string) => boolean): Line[] {
  // The numbers in a summary change from week to week, and only matter in a week's own line.
  const gist = (line: string, withNumbers: boolean) => line.replace(withNumbers ? /[^\p{L}\p{N}]/gu : /\P{L}/gu, "");
  const gistOf = (line: string) => gist(line, isForWeek(line));
  const ours = tidied(sent.summaries.join("\n"), words).flatMap((line) => (line ? gistOf(line.text) : []));
  const past = sent.past.map(gistOf);
  let [unfinished, isAfterBlank] = ["", false];
  let section: Tidied | undefined;

  return tidied(text, words).flatMap((line) => {
    const wasAfterBlank = isAfterBlank;
    isAfterBlank = !line;
    if (!line) return [];
    const said = gistOf(line.text);
    const more = [true, false].map((each) => gist(line.text, each)).find((each) => each && unfinished.startsWith(each));
    const whole = ours.find((each) => each === said || (said.length >= SHORTEST_WRAPPED && each.startsWith(said)));
    unfinished = more ? unfinished.slice(more.length) : (whole?.slice(said.length) ?? "");
    const goesOn = section?.isQuoted === line.isQuoted && (line.isBulleted || !wasAfterBlank) && !isForWeek(line.text);
    if (past.includes(said)) section = line;
    else if (!goesOn || (whole && !line.isBulleted)) section = undefined;
    return [{ ...line, isOurs: Boolean(more ?? whole ?? section) }];
  });
}
