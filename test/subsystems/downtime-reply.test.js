import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { readReply } from "../../src/subsystems/downtime/reply";
import { actionSchema } from "../../src/subsystems/downtime/state";
import { vocabularyOf } from "../../src/subsystems/downtime/vocabulary";
import { say } from "../support/words.js";

const words = vocabularyOf(say);
const SUMMARY = `Downtime for Pip Underbough, week 1

How last week went
- Work, Train and Study (the old map of the marshes, which has to be read by candlelight).

Where you stand
- Prayer this week renews divine spells up to level 3.

The coming weeks
- Week 1: Train
- Week 2: no plan yet
- Week 3: no plan yet

${say({ key: "downtime.summary.closing", data: { count: 3, kinds: ["Work", "Rest", "Train", "Bully", "Study", "Stalk", "Carouse"], week: 1 } })}`;
const sent = { summaries: [SUMMARY], past: ["How last week went", "Where you stand"] };
const names = ["Pip Underbough", "Maren"];
const reply = (text, first = 1, withQuoted) =>
  readReply(text, { words, names, sent, open: [0, 1, 2, 3].map((n) => first + n), withQuoted });

/** "1 work, rest(at home) | 2 ?fishing" */
function read(...args) {
  const lines = new Map();
  for (const { name, weeks, piece } of reply(...args).entries) {
    const key = [name, weeks.join("+") || "closed"].filter(Boolean).join(" ");
    const { kind, who, note, unread } = piece;
    const text = unread ? `?${unread}` : kind ? `${kind}${who && `<${who}>`}${note && `(${note})`}` : piece;
    lines.set(key, [...(lines.get(key) ?? []), text]);
  }
  return [...lines].map(([key, pieces]) => `${key} ${pieces.join(", ")}`).join(" | ");
}

test.each([
  "wk 1: work, rest, research the lich",
  "WK 1: WORK, REST, RESEARCH the lich",
  "Week 1 - Work; Rest; Research: the lich.",
  "* week one: working, resting and researching the lich",
  "**Week 1:** work / rest / research “the lich”",
  "“w1: work, rest, research (the lich)”",
  "> wk 1: work, rest, research the lich",
  ">> - wk.1) work + rest + arcane research – the lich",
  "First week: I’ll work, then rest, and then research the lich!",
  "Week 1\r\n• work\r\n• rest\r\n• research the lich\r\n",
  "week #1\n1. Work\n2) Rest\n3 - Research the lich",
  "1. work, rest, research the lich",
  "\ufeffwk\u00a01：work，rest，research the lich",
  "work, rest, research the lich",
  "work rest, research the lich",
  "work rest research the lich",
  "wk 1 - work - rest - research - the lich",
  "Week 1\twork\trest\tresearch the lich",
  "1.\twork, rest, research the lich",
  "This week I’ll work, rest and research the lich",
])("reads %j", (text) => expect(read(text)).toBe("1 work, rest, research(the lich)"));

test.each([
  ["pray, prayer, Praying", "1 prayer, prayer, prayer"],
  ["wk 1: work. wk 2: pray wk 3: rest", "1 work | 2 prayer | 3 rest"],
  ["weeks 1-3: train\nwk 4: same", "1+2+3 train | 4 same"],
  ["wk 1 & 3: train\nwk 2, wk 4: adventuring", "1+3 train | 2+4 away"],
  ["every week: work", "1+2+3+4 work"],
  ["1. work, rest\n2. ditto\n3. pray, study", "1 work, rest | 2 same | 3 prayer, study"],
  ["befriend Dr. O'Neil over drinks", "1 befriend<Dr. O'Neil>(over drinks)"],
  ["make friends with Иван", "1 befriend<Иван>"],
  ["maintain Odile, Tam and Wat, rest", "1 maintain<Odile, Tam and Wat>, rest"],
  ["maintain x2, work for my patron", "1 maintain, maintain, errand"],
  [
    "study “fire, ice and the rest”, stalk the miller and his wife",
    "1 study(fire, ice and the rest), stalk(the miller and his wife)",
  ],
  ["Pip: work\nMaren\nwk 2: rest", "Pip Underbough 1 work | Maren 2 rest"],
  ["Pip will work. Maren will pray.", "Pip Underbough 1 work | Maren 1 prayer"],
  ["wk 2: Pip works and Maren prays", "Pip Underbough 2 work | Maren 2 prayer"],
  ["Week 2\nPip: work\nMaren: rest", "Pip Underbough 2 work | Maren 2 rest"],
  ["Pip: wk 2 work\nMaren: rest", "Pip Underbough 2 work | Maren 1 rest"],
  ["maintain Odile, Maren and Wat", "1 maintain<Odile, Maren and Wat>"],
  ["1. work\n2. work, rest\n3. adventuring", "1 work | 2 work, rest | 3 away"],
  ["work this week and rest next week", "1 work | 2 rest"],
  ["I'll work, and next week pray", "1 work | 2 prayer"],
  ["wk 1 and wk 3: train", "1+3 train"],
  ["study research notes, stalk - shadow the miller", "1 study(research notes), stalk(shadow the miller)"],
  ["Work all month, and in week 3 I also want to stalk the miller", "1+2+3+4 work | 3 stalk(the miller)"],
  ["Hey! Pip’s gonna work and rest. Thanks", "Pip Underbough 1 work, rest"],
  ["work\n-- \nResearch Assistant\nWork: 555", "1 work"],
  ["something else: build a boat", "1 other(build a boat)"],
])("reads %j", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["work, go fishing", "1 work, ?go fishing"],
  ["work and go fishing", "1 work, ?go fishing"],
  ["no work, won't rest, workout", "1 ?no work, ?won't rest, ?workout"],
  ["rest of the week is free", "1 ?rest of the week is free"],
  ["work or maybe pray?", "1 ?work or maybe pray?"],
  ["work at the forge or pray", "1 ?work at the forge or pray"],
  ["Work has been mad", "1 ?Work has been mad"],
  ["train\nno, carouse instead", "1 train, ?no, ?carouse instead"],
  ["wk 9: work", "closed ?wk 9: work"],
  [`study ${"x".repeat(200)}`, `1 ?study ${"x".repeat(200)}`],
])("guesses nothing from %j", (text, expected) => expect(read(text)).toBe(expected));

test("week 1 is the coming week in a campaign under way, unless the reply uses the campaign's numbers", () => {
  expect([read("wk 1: work\nwk 2: rest", 37), read("wk 38: rest", 37), read("wk 3: rest", 37)]).toEqual([
    "37 work | 38 rest",
    "38 rest",
    "closed ?wk 3: rest",
  ]);
});

test("a week can be the same as another", () => {
  expect(reply("wk 1: work\nwk 3: same as week 1", 37).entries[1]).toMatchObject({ weeks: [39], piece: { like: 37 } });
});

test("ordinals count from the coming week", () => expect(read("second week: rest", 37)).toBe("38 rest"));

describe("our own summary, carried back", () => {
  const wrapped = SUMMARY.replace(/(?=.{61})(.{30,60}) /g, "$1\n");
  const older = SUMMARY.replace(/week 1|wk 1/g, "$&7")
    .replace("Work, Train", "Carouse, Bully")
    .replace("Prayer", "Research");
  const quote = (text) => text.replace(/^/gm, "> ");

  test.each(Object.entries({ SUMMARY, wrapped, older }))("is never a plan: %s", (_, text) => {
    const forms = [text, quote(text), `wk 2: pray\n\n${text}`, `${quote(text)}\n\nrest`];
    expect(forms.map((form) => read(form, 1, true))).toEqual(["", "", "2 prayer", "1 rest"]);
  });

  test("can be answered in place", () => {
    const answers = [
      SUMMARY.replace("no plan yet", "pray"),
      SUMMARY.replace("no plan yet", "$& -> pray"),
      quote(SUMMARY).replace("no plan yet", "$&\npray"),
    ];
    expect(answers.map((text) => read(text))).toEqual(Array(3).fill("2 prayer"));
  });
});

test("a quoted letter is passed over when the reply has plans of its own", () => {
  const quoted = "On Tue, Sam wrote:\n> Week 1: Stalk\n> For example: “wk 1: work, rest”.";
  expect([read(`pray\n\n${quoted}`), reply(`pray\n\n${quoted}`).skipped]).toEqual(["1 prayer", 3]);
  expect(read("pray\n-----Original Message-----\nWeek 2: Train")).toBe("1 prayer");
  expect(read("> Week 2: no plan yet\nwork\n> Week 3: no plan yet\nrest")).toBe("2 work | 3 rest");
  expect(read("> wk 1: work\nwk 2: rest", 1, true)).toBe("1 work | 2 rest");
});

test("any text gives actions that can be filed, in open weeks", () => {
  const word = fc.oneof(
    fc.constantFrom(...Object.values(words).flat(), ..."\n,:>(“”)1-&"),
    fc.string({ unit: "binary" }),
  );
  const property = fc.property(fc.array(word, { maxLength: 30 }), (parts) => {
    for (const { weeks, piece } of reply(parts.join(" "), 5).entries) {
      expect(weeks.filter((week) => week < 5 || week > 8)).toEqual([]);
      if (piece.kind) expect(v.is(actionSchema, piece)).toBe(true);
    }
  });
  fc.assert(property, { seed: 2026, numRuns: 300 });
});
