import { actionReader, FULL_WEEK, type List } from "./reply-actions";
import { weekReader, type Weeks } from "./reply-weeks";
import { anyOf, cutAt, leadIn, pattern, type Vocabulary } from "./vocabulary";

type Label = { name: string } | { weeks: Weeks };

export interface Sentence extends Pick<List, "choices" | "left"> {
  text: string;
  /** Who and when, in the order in which they are said. */
  labels: Label[];
  /** It is not understood, and may say that what follows is for another week or character, or is no plan at all. */
  setsScene?: boolean;
}

/**
 * Makes the reader of a line's sentences. "Work" and "rest" are everyday words, so a sentence counts only if it is
 * shaped like a plan: it has a week or character before it, is an entry of a list, or is plainly a row of actions.
 */
export function sentenceReader(words: Vocabulary, names: readonly string[], from: string) {
  const [listIn, { source: weeks, weeksOf }, lead] = [actionReader(words), weekReader(words), leadIn(words)];
  const formsOf = (name: string) => [name, name.split(" ")[0] ?? name];
  const callingsOf = (name: string) =>
    formsOf(name).flatMap((form) => [form, ...words.contractions.map((end) => form + end)]);
  const anyName = anyOf(names.flatMap(callingsOf));
  const calling = pattern(`^(?:${lead}(?=${anyName}(?::|\\s\\S))|)(${anyName})(?:\\s*[:–—-]|\\s|$)\\s*`);
  const heading = pattern(`^${lead}(${weeks})([\\s:=,.)–—-]*)`);
  const trailing = pattern(`,?\\s+(?:${anyOf(words.filler)}\\s+){0,3}?(${weeks})$`);
  const abbreviation = `(?<![\\p{L}\\p{N}])${anyOf(words.abbreviations)}\\.`;
  const stop = pattern(`(?<=[.!?])(?<!${abbreviation})\\s|\\s(?=${weeks}:)(?<=:.*[,;|/]\\s)`, "g");
  const harmless = pattern(`${anyOf(words.thisWeek)}|(?<!^)${anyOf(words.lastWeek)}`, "g");
  const others = anyOf(names.filter((name) => name !== from).flatMap(formsOf));
  const scene = pattern(`:$|(?<!\\p{L})(?:${weeks}|${anyOf(words.week)}(?!/)|${others})`);

  function named(text: string): { labels: Label[]; rest: string } {
    const [said = "", who = ""] = calling.exec(text) ?? [];
    const [name, namesake] = names.filter((each) => said && pattern(`^${anyOf(callingsOf(each))}$`).test(who));
    return name && !namesake ? { labels: [{ name }], rest: text.slice(said.length) } : { labels: [], rest: text };
  }

  /** One character and one set of weeks, in either order. */
  function labelled(text: string) {
    const before = named(text);
    const [said = "", when = "", mark = ""] = heading.exec(before.rest) ?? [];
    const [meant, dated] = [weeksOf(when), before.rest.slice(said.length)];
    const after = before.labels.length > 0 ? { labels: [], rest: dated } : named(dated);
    const labels = [...before.labels, ...(meant ? [{ weeks: meant }] : []), ...after.labels];
    // "This week" and "next week" open much that is no plan.
    return {
      labels,
      rest: after.rest,
      isMarked: labels.some((each) => "name" in each) || /[\d:=–—-]/.test(when + mark),
    };
  }

  /** Weeks at the end are for the whole list, unless they could belong to its last description. */
  function listed(text: string, labels: Label[]): List & { labels: Label[] } {
    const [ending = "", when = ""] = trailing.exec(text) ?? [];
    const [meant, list] = [weeksOf(when), listIn(text.slice(0, text.length - ending.length))];
    const isClear = !list.left && (list.areBare.at(-1) || !when.replace(harmless, ""));
    const isTheirs = meant && isClear && list.choices.length > 0 && !labels.some((label) => "weeks" in label);
    return isTheirs ? { ...list, labels: [...labels, { weeks: meant }] } : { ...listIn(text), labels };
  }

  return (line: string, isEntry: boolean): Sentence[] => {
    const areWords = !/[^.] /.test(labelled(line).rest);
    return cutAt(line, stop).map((raw, index) => {
      const text = raw.trim();
      const { rest, isMarked, labels: defineStart } = labelled(text.replace(/[.!\s]+$/, ""));
      const { choices, areBare, left, labels } = listed(rest, defineStart);
      const isRow = areBare.length >= FULL_WEEK || (areBare.length > 1 && areBare.includes(true));
      const isWord = !left && areWords;
      const isRepeat = !left && choices.every((choice) => choice === "same" || (choice !== "away" && "like" in choice));
      const isPlan = isMarked || (isEntry && index === 0) || isRow || isWord || isRepeat;
      if (choices.length > 0 ? isPlan : !left) return { text, labels, choices, left };
      const setsScene = scene.test(text.replace(harmless, ""));
      return { text, labels: isMarked && /\S:/.test(text) ? defineStart : [], choices: [], left: text, setsScene };
    });
  };
}
