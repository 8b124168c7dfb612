import { anyOf, pattern, type Vocabulary } from "./vocabulary";

/** Weeks by the numbers that a reply gives them, by how far off they are, or all that are open. */
export type Weeks = { numbers: number[] } | { ahead: number[] } | "all";

const MOST_WEEKS = 60;

const span = (from: number, to: number) =>
  to > from && to - from < MOST_WEEKS ? Array.from({ length: to - from + 1 }, (_, index) => from + index) : [to];

/** `source` matches "wk 3", "weeks 2-4", "next week", "all four weeks" and "every week", and `weeksOf` reads them. */
export function weekReader(words: Vocabulary) {
  // A number may have several forms: "un/une".
  const numerals = words.numbers.map((forms) => forms.split("/").map((form) => form.trim()));
  const [week, numeral, few] = [anyOf(words.week), anyOf(numerals.flat()), anyOf(words.firstFew)];
  const number = `(?:\\d{1,7}(?!\\d)|${numeral})`;
  const further = (joint: string) => `\\s*(?:${joint})\\s*(?:${week}\\s*)?${number}`;
  const first = `${week}[\\s.#]*${number}`;
  const forms: [string, (numbers: number[]) => Weeks][] = [
    [first + further(`[-–—]|${anyOf(words.through)}`), ([from = 0, to = 0]) => ({ numbers: span(from, to) })],
    [`${first}(?:${further(`[,&+]|${anyOf(words.and)}`)})*`, (numbers) => ({ numbers })],
    [`${few}\\s+${number}\\s+(?:${few}\\s+)?${week}`, ([count = 1]) => ({ ahead: span(0, count - 1) })],
    [anyOf(words.thisWeek), () => ({ ahead: [0] })],
    [anyOf(words.nextWeek), () => ({ ahead: [1] })],
    [anyOf(words.everyWeek), () => "all"],
  ];
  const wholes = forms.map(([form]) => pattern(`^${form}$`));
  const anyNumber = pattern(`(?<!\\p{L})${numeral}|\\d+`, "g");
  const values = numerals.map((forms) => pattern(`^${anyOf(forms)}$`));
  function weeksOf(said: string): Weeks | undefined {
    const numbers = said.match(anyNumber) ?? [];
    const [, read] = forms.find((_, index) => wholes[index]?.test(said)) ?? [];
    return read?.(numbers.map((word) => Number(word) || values.findIndex((value) => value.test(word)) + 1));
  }
  return { source: `(?:${forms.map(([form]) => form).join("|")})`, weeksOf };
}
