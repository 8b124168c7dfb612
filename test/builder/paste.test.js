import { expect, test } from "vitest";
import { faultsIn } from "../../src/builder/definition/faults";
import { faultWords } from "../../src/builder/definition/file";
import { rangeText } from "../../src/builder/definition/rows";
import { fromPaste } from "../../src/builder/editor/edits";
import { attempt } from "../../src/engine/phrase";
import { say } from "../support/words";

function read(text) {
  const definition = fromPaste(text, "?");
  const [fault] = faultsIn(definition);
  if (fault) return say(faultWords(definition, fault));
  const [{ dice, columns, rows }] = definition.rolls;
  return [
    `${definition.title} ${dice} ${columns.join("/")}`.trim(),
    ...rows.map((row) => `${rangeText(row)} ${[row.text, ...row.cells].join("/")}`),
  ].join("; ");
}

const SKY = "Sky 1d4; 1 Rain; 2 Fog; 3 Hail; 4 Sun";

test.each([
  ["dots and brackets", "Sky (d4)\n1. Rain\n2) Fog\n3: Hail\n4 - Sun"],
  [
    "Windows line ends, hard spaces and a mark",
    "\ufeffd4\u00a0Sky\r\n1\u00a0Rain\r\n2\u00a0Fog\r\n\r\n3 Hail\r\n4 Sun\r\n",
  ],
  ["a heading over bullets", "## Sky\n- Rain\n- Fog\n- Hail\n- Sun"],
  ["dice over a plain list", "Roll 1d4: Sky\nRain\nFog\nHail\nSun"],
  ["a title above a heading", "Sky\nd4\tResult\n1\tRain\n2\tFog\n3\tHail\n4\tSun"],
  ["side by side, with spaces", "d4 Sky d4 Sky\n1 Rain 3 Hail\n2 Fog 4 Sun"],
  ["side by side, with tabs", "d4\tSky\t\td4\tSky\n1\tRain\t\t3\tHail\n2\tFog\t\t4\tSun"],
  [
    "side by side, in Markdown",
    "| d4 | Sky | d4 | Sky |\n|:-:|---|:-:|---|\n| 1 | Rain | 3 | Hail |\n| 2 | *Fog* | 4 | [Sun](sun.html) |",
  ],
  ["side by side, and read across", "Sky\n1 Rain 2 Fog\n3 Hail 4 Sun"],
  ["run on in one line", "d4 Sky\n1. Rain, 2. Fog, 3. Hail, 4. Sun"],
  ["upside down", "d4 Sky\n4 Sun\n3 Hail\n2 Fog\n1 Rain"],
  ["over a page break", "d4 Sky\n1 Rain\n2 Fog\n117\nd4 Sky\n3 Hail\n4 Sun"],
  ["a spreadsheet's file", 'd4;Sky\n1;Rain\n2;"Fog"\n3;Hail\n4;Sun'],
  ["prose below", "d4 Sky\n1 Rain\n2 Fog\n3 Hail\n4 Sun\n\nRoll at dawn.\nPosted by Bob"],
  ["a title over bare bullets", "Sky\n- Rain\n- Fog\n- Hail\n- Sun\n\nThat is all."],
  ["a title set apart", "Sky\n\nRain\nFog\nHail\nSun"],
  ["an underlined title", "Sky\n===\nRain\nFog\nHail\nSun"],
  ["a bold title", "**Sky**\nRain\nFog\nHail\nSun"],
  ["every item numbered 1", "Sky\n1. Rain\n1. Fog\n1. Hail\n1. Sun"],
  ["a list in one line", "Sky: Rain, Fog, Hail, Sun"],
  ["a quotation", "> d4 Sky\n> 1 Rain\n> 2 Fog\n> 3 Hail\n> 4 Sun"],
  ["numbers without a space", "d4 Sky\n1Rain\n2Fog\n3Hail\n4Sun"],
  ["numbers on the right", "Sky\td4\nRain\t1\nFog\t2\nHail\t3\nSun\t4"],
  ["numbers along the top", "d4\t1\t2\t3\t4\nSky\tRain\tFog\tHail\tSun"],
  ["all numbers, then all texts", "d4\n1\n2\n3\n4\nSky\nRain\nFog\nHail\nSun"],
  ["drawn boxes", "┌──┬──┐\n│d4│Sky│\n├──┼──┤\n│1│Rain│\n│2│Fog│\n│3│Hail│\n│4│Sun│\n└──┴──┘"],
  ["Markdown without a heading row", "Sky\n\n| 1 | Rain |\n|---|---|\n| 2 | Fog |\n| 3 | Hail |\n| 4 | Sun |"],
  ["rows as headings", "# Sky\n## 1.\nRain\n## 2.\nFog\n## 3. Hail\n## 4. Sun"],
  ["prose below a plain list", "Sky:\nRain\nFog\nHail\nSun\n\nRoll at dawn."],
  ["a file with spaces after its commas", 'sep=,\nd4, Sky\n1, Rain\n2, "Fog"\n3, Hail\n4, Sun'],
  ["a file with its numbers last", "Sky,d4\nRain,1\nFog,2\nHail,3\nSun,4"],
  ["one cell to a line", "d4\nSky\n1\nRain\n2\nFog\n3\nHail\n4\nSun"],
])("%s", (_, text) => expect(read(text)).toBe(SKY));

test.each([
  ["d2\tWho\tHow many\n1\tRats\t2-5\n2\tBats\t3", "Who 1d2 Who/How many; 1 Rats/2-5; 2 Bats/3"],
  ["d2  Who    Mood\n1   Rats   Very cross\n2   Bats   Calm", "Who 1d2 Who/Mood; 1 Rats/Very cross; 2 Bats/Calm"],
  ["d2\nWho\nMood\n1\nRats\nCross\n2\nBats\nCalm", "Who 1d2 Who/Mood; 1 Rats/Cross; 2 Bats/Calm"],
  ['1\t"Two\nlines"\n2\t"Halt!" she says', '? 1d2; 1 Two lines; 2 "Halt!" she says'].map((each, at) =>
    at ? each : each.replace('"Halt!" she says', '"""Halt!"" she says"'),
  ),
  [
    "1 A sil-\nver ﬂask\n2 A jar of\n3 pickled eggs\n3 A map",
    "? 1d3; 1 A silver flask; 2 A jar of 3 pickled eggs; 3 A map",
  ],
  ["2d4 wolves\n3 goblins\nA bear", "? 1d3; 1 2d4 wolves; 2 3 goblins; 3 A bear"],
  ["1 2d4 wolves\n2 3 goblins\n3 [[1d6]] bats", "? 1d3; 1 2d4 wolves; 2 3 goblins; 3 1d6 bats"],
  ["6-: No\n7-9: Maybe\n10+: Yes", "? 2d6; ≤6 No; 7–9 Maybe; 10+ Yes"],
  ["2 Low\n3 to 11 Mid\n12 High", "? 2d6; 2 Low; 3–11 Mid; 12 High"],
  ["d10\n1-8 Low\n9-0 High", "? 1d10; 1–8 Low; 9–10 High"],
  ["d100\n00-49 Low\n50-99 High", "? 1d100 - 1; 0–49 Low; 50–99 High"],
  ["4dF\n≤-2 Bad\n-1 to 1 Fair\n≥2 Good", "? 4dF; ≤−2 Bad; −1 … 1 Fair; 2+ Good"],
  ["11-36 Low\n41-66 High", "? d66; 11–36 Low; 41–66 High"],
  ["1\tRain*\n2\tFog\n* Only in\nspring", "? 1d2; 1 Rain (Only in spring); 2 Fog"],
  ["- A long\n  way\n- Fog", "? 1d2; 1 A long way; 2 Fog"],
  ["d2 Sky d2 Wind\n1 Rain 1 Calm\n2 Fog 2 Gale", "Sky Wind 1d2 Sky/Wind; 1 Rain/Calm; 2 Fog/Gale"],
  ["d2\tSky\td2\tWind\n1\tRain\t1\tCalm\n2\tFog\t2\tGale", "Sky 1d2 Sky/Wind; 1 Rain/Calm; 2 Fog/Gale"],
  ["d8+d12 Foes\n2-19 Rats\n20 Cats", "Foes 1d8 + 1d12; 2–19 Rats; 20 Cats"],
  ["Roll\tFoes, 1d4\n1-3\tRats\n4-6\tBats", "Foes 1d6; 1–3 Rats; 4–6 Bats"],
  ["From\tTo\tSky\n1\t2\tRain\n3\t6\tFog", "Sky 1d6; 1–2 Rain; 3–6 Fog"],
  ["Rats (1-2)\nBats (3-6)", "? 1d6; 1–2 Rats; 3–6 Bats"],
  ["Room 1\nRoom 2", "? 1d2; 1 Room 1; 2 Room 2"],
  ["1 Wolves, 3 of them\n2 Bears, 4 of them", "? 1d2; 1 Wolves, 3 of them; 2 Bears, 4 of them"],
  ["1 - A rat\n2 - A bat\n3 - 10 orcs", "? 1d3; 1 A rat; 2 A bat; 3 10 orcs"],
  ["1 a rope\n2 a 10 foot pole", "? 1d2; 1 a rope; 2 a 10 foot pole"],
  ["1/2 Low\n3/4 High", "? 1d4; 1–2 Low; 3–4 High"],
  ["Rat\t1\nOrc\t2", "? 1d2 /; 1 Rat/1; 2 Orc/2"],
  ["Who,d6,Mood\nRats,1-2,Cross\nBats,3-6,Calm", "Who 1d6 Who/Mood; 1–2 Rats/Cross; 3–6 Bats/Calm"],
  ["1,2 Low\n3,4 High", "? 1d4; 1–2 Low; 3–4 High"],
  ["100 things in a pocket\n1 Lint\n2 Twine", "100 things in a pocket 1d2; 1 Lint; 2 Twine"],
  ["1 <b>Bold</b> & {odd}\n2 =SUM(A1)", "? 1d2; 1 <b>Bold</b> & {odd}; 2 =SUM(A1)"],
])("%j", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["d6\n1-2 Rain\n4-6 Fog", "Roll 1 › Row 2 › From: No row has 3, between the rows 1–2 and 4–6."],
  ["1-3 Rain\n3-6 Fog", "Roll 1 › Row 2 › From: The row 3–6 overlaps the row 1–3."],
  ["1 Rain\n2 Fog\n2 Hail\n3 Sun", "Roll 1 › Row 3 › From: The row 2 overlaps the row 2."],
  ["1 rain\n2 fog\n4 hail\n5 sun", "Roll 1 › Row 3 › From: No row has 3, between the rows 2 and 4."],
  ["d8 Sky\n1-2 Rain\n3-6 Fog", "Roll 1 › Row 2 › To: The dice can show 7–8, and no row has that."],
])("a gap or an overlap names its row: %j", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["d6\tSky\td4\tWind\n1-2\tRain\t1\tCalm\n3-6\tFog\t2-4\tGale", /Column 3 has the numbers of another roll/],
  ["Wood\tHill\tFoe\n1-2\t1\tRats\n3-6\t2-6\tBats", /Column 2 has the numbers of another roll/],
  ["02-Jan\tRain\n3\tFog", /“02-Jan” looks like a range/],
  ["1\n2\n3\nRain\nFog", /3 numbers and then 2 lines/],
])("what cannot be one table is refused: %j", (text, words) =>
  expect(say(attempt(() => read(text)).problem)).toMatch(words),
);

test("long runs of one sign are read at once", () => {
  for (const run of ["-", "*a ", ", ", "\t", "_"]) attempt(() => read(`a${run.repeat(20_000)}x\n1 a\n2 b`));
  attempt(() => read(`${"-".repeat(20_000)}x`));
});
