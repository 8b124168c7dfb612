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
const names = ["Pip Underbough", "Maren"];
const reply = (text, first = 1, withQuoted) =>
  readReply(text, {
    words,
    names,
    from: names[0],
    summaries: [SUMMARY],
    open: [0, 1, 2, 3].map((n) => first + n),
    withQuoted,
  });

/** "1 work, rest(at home) | 2 ?fishing" */
function read(...args) {
  const lines = new Map();
  for (const { name, weeks, piece } of reply(...args).entries) {
    const key = [name !== names[0] && name, weeks.join("+") || "closed"].filter(Boolean).join(" ");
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
  "- wk.1) work + rest + arcane research – the lich",
  "This week: I’ll work, then rest, and then research the lich!",
  "Week 1\r\n• work\r\n• rest\r\n• research the lich\r\n",
  "week #1\n1. Work\n2) Rest\n3 - Research the lich",
  "\ufeffwk\u00a01：work，rest，research the lich",
  "work, rest, research the lich",
  "[21:14] Sam: work, rest\n[21:15] Sam: wk 1 research the lich",
  "~carouse~ work, rest, ~~pray,\nstudy~~ research the lich",
  "Here’s my plan:\nWork\nRest\nResearch the lich",
  "Pip’s going to work, rest and research the lich this week",
  "Week 1\twork\trest\tresearch the lich",
  "This week I’ll work, rest and research the lich",
])("reads %j", (text) => expect(read(text)).toBe("1 work, rest, research(the lich)"));

test.each([
  ["pray, prayer, Praying", "1 prayer, prayer, prayer"],
  ["wk 1: work. wk 2: pray; wk 3: rest", "1 work | 2 prayer | 3 rest"],
  ["weeks 1-3: train\nwk 4: same", "1+2+3 train | 4 same"],
  ["wk 1 & 3: train\nwk 2, wk 4: adventuring", "1+3 train | 2+4 away"],
  ["every week: work", "1+2+3+4 work"],
  ["work rest pray", "1 work, rest, prayer"],
  ["Week 2: Work. Rest.", "2 work, rest"],
  ["work, rest for weeks 2 and 4", "2+4 work, rest"],
  ["First two weeks: work", "1+2 work"],
  ["Same as last week, thanks!", "1 same"],
  ["Pip will befriend Dr. O'Neil over drinks", "1 befriend<Dr. O'Neil>(over drinks)"],
  ["- make friends with Иван", "1 befriend<Иван>"],
  ["maintain Odile, Tam and Wat, rest", "1 maintain<Odile, Tam and Wat>, rest"],
  ["maintain x2, work for my patron", "1 maintain, maintain, errand"],
  [
    "wk 1: study “fire, ice and the rest”, stalk the miller and his wife",
    "1 study(fire, ice and the rest), stalk(the miller and his wife)",
  ],
  ["Pip: work\nMaren\nwk 2: rest", "1 work | Maren 2 rest"],
  ["Pip will work. Maren will pray.", "1 work | Maren 1 prayer"],
  ["wk 2: Pip works. Maren prays", "2 work | Maren 2 prayer"],
  ["Week 2\nPip: work\nMaren: rest", "2 work | Maren 2 rest"],
  ["Pip: wk 2 work\nMaren: rest", "2 work | Maren 1 rest"],
  ["wk 1: maintain Odile, Maren and Wat", "1 maintain<Odile, Maren and Wat>"],
  ["wk 1 and wk 3: train", "1+3 train"],
  ["Hey! Pip’s gonna work and rest. Thanks", "1 work, rest"],
  ["work, rest\n-- \nResearch Assistant\nWork: 555", "1 work, rest"],
  ["wk 1: something else: build a boat", "1 other(build a boat)"],
])("reads %j", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  "no work, won't rest, workout",
  "rest of the week is free",
  "work or maybe pray?",
  "wk 1: work at the forge or pray",
  "Work has been mad",
  "Work, kids, life",
  "Work, sleep, repeat",
  "work got crazy",
  "Research Fellow",
  "I'm away next week",
  "I'm working this week",
  "I'll read up on the rules and catch up with you on Friday",
  "wk 1: party heads to the crypt",
  "wk 1: study how to train and bully dogs",
  "wk 1: Work - training recruits",
  "Pip will ask Maren to rest and pray",
  "Pip and Maren: work, rest",
  "Brannoc: work, rest, pray",
  "this week and next week: work, rest",
  "work this week and rest next week",
  "work, rest, study the events of week 2",
  "work, rest, pray until week 3",
  "same as last week, but swap pray for carouse",
  "2. work, rest",
  "[ ] carouse",
  `wk 1: study ${"x".repeat(200)}`,
])("takes nothing from %j, and shows it", (text) => {
  expect(reply(text).entries.map(({ piece }) => piece)).toEqual([{ unread: text.replace("2. ", "") }]);
});

test.each([
  ["wk 2: work, go fishing, rest", "2 work, ?go fishing, rest"],
  ["Pip will work at the docks, studying the tides", "1 ?Pip will work at the docks, studying the tides"],
  ["train\nno, carouse instead", "1 ?train, ?no, carouse instead"],
  ["Hi!\nWork ate my Monday", "1 ?Work ate my Monday"],
  ["Reasons I'm late\n- work\n- training course", "1 ?Reasons I'm late, ?work, ?training course"],
  ["Week 2\n\nWork at the docks\nStudy the map", "2 work(at the docks), study(the map)"],
  ["work, rest. Scratch that. Carouse, study", "1 work, rest, ?Scratch that., ?Carouse, study"],
  ["- work\n- go fishing\n- pray", "1 work, ?go fishing, prayer"],
  ["Things I won't do:\n- work\nwk 2: rest", "1 ?Things I won't do:, ?work | 2 rest"],
  ["Second week\n- work", "1 ?Second week, ?work"],
  ["Maren is at the coast. She'll rest and pray", "1 ?Maren is at the coast., ?She'll rest and pray"],
  ["Great session last week! Work, rest", "1 ?Great session last week!, work, rest"],
  ["work, rest. Every week.", "1 work, rest | 1+2+3+4 ?Every week."],
  ["[9:14] Sam: work, rest\n[9:15] Al: carouse", "1 ?Sam: work, rest, ?Al: carouse"],
  ["wk 9: work", "closed ?wk 9: work"],
])("takes only what is beyond doubt from %j", (text, expected) => expect(read(text)).toBe(expected));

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

describe("our own summary, carried back", () => {
  const wrapped = SUMMARY.replace(/(?=.{61})(.{30,60}) /g, "$1\n");
  const older = SUMMARY.replace(/week 1|wk 1/g, "$&7")
    .replace("Work, Train", "Carouse, Bully")
    .replace("Prayer", "Research");
  const quote = (text) => text.replace(/^/gm, "> ");

  test.each(Object.entries({ SUMMARY, wrapped, older }))("is never a plan: %s", (_, text) => {
    const kindsIn = (...form) => reply(...form).entries.flatMap(({ piece }) => piece.kind ?? []);
    const forms = [text, quote(text), `wk 2: pray\n\n${text}`];
    expect(forms.map((form) => kindsIn(form, 1, true))).toEqual([[], [], ["prayer"]]);
    expect(read(`${quote(text)}\n\nrest`)).toBe("1 rest");
  });

  test("is not shown as something that was not understood", () => expect(read(SUMMARY)).toBe(""));

  test("can be answered in place", () => {
    const answers = [
      SUMMARY.replace("no plan yet", "pray"),
      SUMMARY.replace("no plan yet", "$& -> pray"),
      quote(SUMMARY).replace("no plan yet", "$&\npray"),
    ];
    expect(answers.map((text) => read(text))).toEqual(Array(3).fill("2 prayer"));
  });
});

test("a quoted letter is passed over until the GM says", () => {
  const quoted = "On Tue, Sam wrote:\n> Week 1: Stalk\n> For example: “wk 1: work, rest”.";
  expect([read(`pray\n\n${quoted}`), reply(`pray\n\n${quoted}`).skipped]).toEqual(["1 prayer", 3]);
  expect(read("pray\n-----Original Message-----\nWeek 2: Train")).toBe("1 prayer");
  expect(read("> Week 2: no plan yet\nwork\n> Week 3: no plan yet\nrest")).toBe("2 work | 3 rest");
  expect(read("Sounds good\n> wk 1: work")).toBe("1 ?Sounds good");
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

describe("in another language", () => {
  const theirs = {
    "words.work": "travaille, arbeiten",
    "words.rest": "repos",
    "words.prayer": "prière",
    "words.study": "étudie",
    "words.train": "üben",
    "words.maintain": "écris",
    "words.befriend": "amitié",
    "words.week": "semaine, semaines",
    "words.numbers": "un/une, deux, três",
    "words.firstFew": "les, prochaines",
    "words.and": "e, et",
    "words.notAfter": "é",
    "words.filler": "je, j’",
    "words.beforeSlash": "c",
    "words.times": "mal",
    "words.wrote": "schrieb",
    "words.abbreviations": "éd",
    "kind.stalk": "Épier",
  };
  const foreign = vocabularyOf(({ key }) => theirs[key.replace("downtime.", "")] ?? "-");
  const kindsIn = (text) =>
    readReply(text, { words: foreign, names: ["Élodie"], from: "Élodie", summaries: [], open: [1, 2, 3, 4] })
      .entries.map(({ weeks, piece }) => `${weeks.join("+")} ${piece.kind ?? "?"}`)
      .join(", ");

  test.each([
    ["Semaine 2\u00a0: PRIÈRE et repos", "2 prayer, 2 rest"],
    ["semaine 2: priere, etudie la carte", "2 prayer, 2 study"],
    ["semaine tres: prière".normalize("NFD"), "3 prayer"],
    ["semaine une: üben, ueben", "1 train, 1 train"],
    ["Elodie : j'étudie la carte e je travaille", "1 study, 1 work"],
    ["les deux prochaines semaines : épier le meunier", "1+2 stalk"],
    ["semaine 1: écris mal 2", "1 maintain, 1 maintain"],
    ["semaine 1: amitié c/ Tam", "1 befriend"],
    ["semaine 1: amitié Tam, à Paris", "1 befriend, 1 ?"],
    ["semaine 1: étudie l’éd. rare", "1 study"],
    ["semaine 1: travaille é dur", "1 ?"],
    ["repos\n\nAm 3. Mai um 9:14 schrieb Sam <sam@example.org>:\n> arbeiten", "1 rest"],
    ["week 1: work, rest and pray", "1 ?"],
  ])("%s", (text, meant) => expect(kindsIn(text)).toBe(meant));
});
