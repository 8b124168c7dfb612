import type { Choice } from "./reply-actions";
import { linesOf, SHORTEST_WRAPPED, type Line } from "./reply-lines";
import { sentenceReader, type Sentence } from "./reply-sentences";
import type { Weeks } from "./reply-weeks";
import type { Vocabulary } from "./vocabulary";

type Piece = Choice | { unread: string };

export interface Entry {
  name: string;
  /** Empty for a week that is not open. */
  weeks: number[];
  piece: Piece;
}

export interface Reading {
  words: Vocabulary;
  names: readonly string[];
  /** Whose reply it is. */
  from: string;
  /** The weeks that can be planned, in order. */
  open: readonly number[];
  /** What was sent to the players. */
  summaries: readonly string[];
  withQuoted?: boolean;
}

const COMING: Weeks = { ahead: [0] };

const isHeading = ({ choices, left }: Sentence) => choices.length === 0 && !left;
const isSingle = ({ labels, choices }: Sentence) => labels.length === 0 && choices.length === 1;
const isTalk = (sentence?: Sentence) => sentence?.choices.length === 0 && sentence.left !== "";
const weeksIn = (sentence?: Sentence) => sentence?.labels.find((label) => "weeks" in label)?.weeks;

/** Gives each piece the character and the weeks that were last named before it, while those are not in doubt. */
function placed(sentences: readonly (Sentence & Line)[], from: string) {
  let [name, weeks, isLost, hasPlan] = [from, COMING, false, false];
  // Weeks with a name straight after them are for everyone who is named below.
  let [shared, isJustDated]: [Weeks | undefined, boolean] = [COMING, false];
  return sentences.flatMap((sentence, index) => {
    const { text, labels, choices, left, setsScene = false, isBulleted, isOurs } = sentence;
    for (const label of labels) {
      if ("weeks" in label) [weeks, shared, isLost] = [label.weeks, COMING, false];
      else if (isJustDated) shared = weeks;
      else if (label.name !== name) [weeks, isLost] = [shared ?? weeks, !shared];
      if ("name" in label) name = label.name;
      isJustDated = "weeks" in label;
    }
    const next = sentences[index + 1];
    const isDangling = !isOurs && (!next || (weeksIn(sentence) && weeksIn(next)));
    const isStray = !hasPlan && !isBulleted && isSingle(sentence) && isTalk(next) && !next?.isAfterBlank;
    const isUnread = isHeading(sentence) ? isDangling : isLost || isStray;
    const pieces: Piece[] = isUnread ? [{ unread: text }] : [...choices, ...(left ? [{ unread: left }] : [])];
    // Talk after a plan may take it back, or be someone else's, or a signature. Before a list, it says what that is of.
    isLost ||= setsScene || (isTalk(sentence) && !isBulleted && (hasPlan || next?.isBulleted === true));
    if (setsScene) shared = undefined;
    hasPlan ||= choices.length > 0 && !isUnread;
    isJustDated &&= isHeading(sentence);
    return pieces.map((piece) => ({ name, weeks, piece, text }));
  });
}

/** Reads a player's reply into pieces, each with whom and which weeks it is for. */
export function readReply(reply: string, { words, names, from, open, summaries, withQuoted }: Reading) {
  const sentencesIn = sentenceReader(words, names, from);
  const lines = linesOf(reply, words, summaries);
  const isSkipped = (line: Line) => line.isQuoted && !line.isOurs && !withQuoted;
  const isOwn = (line: Line) => !line.isOurs && !isSkipped(line);
  let above: "heading" | "entry" | "other" = "other";
  const sentences = lines.flatMap((line, index) => {
    const read = sentencesIn(
      line.text,
      line.isBulleted || above === "heading" || (above === "entry" && !line.isAfterBlank),
    );
    const heads = read.every(isHeading) && (line.text.endsWith(":") || read.some(({ labels }) => labels.length > 0));
    // What follows a long line may be the rest of it.
    above = heads ? "heading" : read.every(isSingle) && line.text.length < SHORTEST_WRAPPED ? "entry" : "other";
    const [blank, next, asked] = [{ ...line, labels: [], choices: [], left: "" }, lines[index + 1], weeksIn(read[0])];
    // An answer written straight under a week's line belongs to that week. The rest of a summary tells of the past.
    if (!isOwn(line) && asked && next && isOwn(next) && !next.isAfterBlank)
      return { ...blank, labels: [{ weeks: asked }] };
    if (!isOwn(line)) return line.isQuoted && !withQuoted ? [] : { ...blank, setsScene: true };
    // "2. work, rest" could be the second week, or more of the first.
    if (line.isNumbered && read.some((each) => !weeksIn(each) && each.choices.length > 1))
      return { ...blank, left: line.text, setsScene: true };
    return read.filter((each) => !isHeading(each) || each.labels.length > 0).map((each) => ({ ...line, ...each }));
  });
  const found = placed(sentences, from);

  const said = found.flatMap(({ weeks }) => (weeks !== "all" && "numbers" in weeks ? weeks.numbers : []));
  const [first = 1] = open;
  /** "Week 1" is taken to be the first open week. */
  const isRelative = first > 1 && said.includes(1) && Math.max(...said) <= open.length;
  const numbered = (week: number) => week + (isRelative ? first - 1 : 0);
  const entries = found.flatMap(({ name, weeks: given, piece: read, text }): Entry[] => {
    const piece = typeof read === "object" && "like" in read ? { like: numbered(read.like) } : read;
    const meant =
      given === "all" ? open : "ahead" in given ? given.ahead.map((by) => first + by) : given.numbers.map(numbered);
    const weeks = meant.filter((week) => open.includes(week));
    const stray: Entry[] = weeks.length < meant.length ? [{ name, weeks: [], piece: { unread: text } }] : [];
    return [...(weeks.length > 0 ? [{ name, weeks, piece }] : []), ...stray];
  });
  return { entries, skipped: lines.filter(isSkipped).length, isRelative };
}
