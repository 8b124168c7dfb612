import { expect, test } from "vitest";
import { chance, diceSum, oddsView } from "../../src/parts/dice/odds";
import { factor, tally } from "../../src/parts/forms/tally";
import { isSameText } from "../../src/parts/people/person";
import { parseNames } from "../../src/parts/people/roster";

test.each([
  ["Thug x2", ["Thug 1", "Thug 2"]],
  ["Thug ×2; 2 X Wolf", ["Thug 1", "Thug 2", "Wolf 1", "Wolf 2"]],
  [" Odile ,\r\n\n Rex2, Max 3 ,", ["Odile", "Rex2", "Max 3"]],
  [`"Aldric, the Pale", “Us, too” x2, Tam "Eel" Roe`, ["Aldric, the Pale", "Us, too 1", "Us, too 2", 'Tam "Eel" Roe']],
  ["Louis x1", ["Louis"]],
  [`2 goblins, 1 wolf, "3 Fingers Jack", 7th Guard`, ["goblins 1", "goblins 2", "wolf", "3 Fingers Jack", "7th Guard"]],
])("typed names %j", (text, names) => expect(parseNames(text)).toEqual(names));

test.each(["Thug x0", "Thug x201", "x".repeat(197)])("typed names that cannot be: %#", (text) => {
  expect(() => parseNames(text)).toThrow(/core.roster/);
});

test("an override replaces the factors and the floor, and not what is added in play", () => {
  const factors = [factor("a", 2), factor("b", -5)];
  expect(tally(factors, { atLeast: 0 }).total).toBe(0);
  expect(tally(factors, { override: 0, extras: [factor("c", 3)] }).total).toBe(3);
});

test("odds are exact, and only the impossible or certain round to 0 or 100", () => {
  expect(chance(diceSum(3, 6), (total) => total >= 17)).toEqual({ ways: 4, outOf: 216 });
  expect([0, 1, 999, 1000].map((ways) => oddsView({}, { ways, outOf: 1000 }).percent)).toEqual([0, 1, 99, 100]);
});

test("texts are compared without case or punctuation, but are not the same for being all punctuation", () => {
  expect([isSameText("Dr. O’Neil", "dr o'neil"), isSameText("???", "!!"), isSameText("Иван", "太郎")]).toEqual([
    true,
    false,
    false,
  ]);
});
