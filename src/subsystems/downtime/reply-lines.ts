import { anyOf, pattern, unwrapped, type Vocabulary } from "./vocabulary";

/** Mail programs wrap lines, but never this short. */
export const SHORTEST_WRAPPED = 40;
const MARKS = /^(>[> ]*)?(?:[-*+•◦▪‣·–—#]+ ?)?(?:\[x\] )?(?:\(?(\d{1,3})(?:[.):]| -) ?(?:- )?|\(?[a-z]\) )?(?:- )?/iu;
/** A chat log's time and speaker. */
const STAMP = /^\[[^\]\n]{0,30}\d:\d\d[^\]\n]{0,30}\] ?([^:\n]+): ?/gm;

function tidied(text: string, words: Vocabulary) {
  const struck = pattern(`(?:~~[^~]+~~|~[^~\\n]*[^~\\s]~)(?: *${anyOf(words.correction)})?`, "g");
  // In some languages the sender comes after the verb.
  const attribution = pattern(`\\s${anyOf(words.wrote)}(?:\\s[^:@]*@[^:]*|\\s*):$`);
  // Two dashes alone begin a signature.
  const original = pattern(`^--$|^[-_\\s]*${anyOf(words.original)}\\s*(?:[-_]{2,}|:)`);
  const speakers = new Set([...text.matchAll(STAMP)].map(([, speaker]) => speaker));
  let [isBelowOriginal, isBlank] = [false, false];
  return text
    .normalize("NFKC")
    .replace(/[\u200b\ufeff]|\*\*|__|`/g, "")
    .replace(STAMP, speakers.size > 1 ? "$1: " : "")
    .replace(struck, "")
    .split(/\r\n?|\n/)
    .flatMap((raw) => {
      const tidy = raw
        .replace(/(?<=\p{L})\t+(?=\S)/gu, ", ")
        .replace(/\s+/g, " ")
        // French sets a colon apart.
        .replace(/ :(?= |$)/g, ":")
        .trim();
      isBelowOriginal ||= original.test(tidy);
      const [marks = "", quote = "", item] = MARKS.exec(tidy) ?? [];
      const text = unwrapped(tidy.slice(marks.length).replace(/^[*_]+|[*_]+$|(?<=:)[*_]+/g, ""));
      const isAfterBlank = isBlank;
      isBlank = !/[\p{L}\p{N}]/u.test(text);
      const isQuoted = isBelowOriginal || quote !== "" || attribution.test(text);
      return isBlank ? [] : { text, isQuoted, isAfterBlank, isBulleted: marks !== quote, isNumbered: Boolean(item) };
    });
}

/** A reply's lines, without their marks and what is struck out. It often carries back our own `summaries`, rewrapped. */
export function linesOf(text: string, words: Vocabulary, summaries: readonly string[]) {
  const gist = (line: { text: string }) => line.text.replace(/[^\p{L}\p{N}]/gu, "");
  const ours = tidied(summaries.join("\n"), words).map(gist);
  let unfinished = "";
  return tidied(text, words).map((line) => {
    const [said, mayBeCut] = [gist(line), line.text.length >= SHORTEST_WRAPPED];
    const whole = unfinished.startsWith(said)
      ? unfinished
      : ours.find((each) => (mayBeCut ? each.startsWith(said) : each === said));
    unfinished = whole?.slice(said.length) ?? "";
    return { ...line, isOurs: whole !== undefined };
  });
}
export type Line = ReturnType<typeof linesOf>[number];
