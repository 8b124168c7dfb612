import fc from "fast-check";
import Papa from "papaparse";
import { beforeEach, describe, expect, test } from "vitest";
import { panel } from "../../src/engine/view/panel";
import { CAMPAIGN } from "../../src/engine/world";
import { decoded, textFile } from "../../src/parts/forms/text-file";
import { stable } from "../../src/subsystems/village";
import { readVillagers, writeVillagers } from "../../src/subsystems/village/csv";
import { boxView, webView } from "../../src/subsystems/village/view";
import { crowd, HEADER } from "../bench/crowd.js";
import { seeded } from "../support/random.js";
import { ann, bob, DAY, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const at = `village@${CAMPAIGN}`;
const NOT_NOW = "core.refused.notNow";

let table;
const move = (user, name, payload) => table.move(user, at, name, payload);
const rolled = () => table.state(at).village.rolled;
const named = (name) => {
  const [id, villager] = Object.entries(table.state(at).villagers).find(([, each]) => each.name === name);
  return { id, ...villager };
};
const seenBy = (user, view) =>
  panel({ world: table, user }, stable, CAMPAIGN, (scope) => ({ template: "", view: view(scope) })).view;
const read = (file) => readVillagers(file, say);
const opened = async (file) => read(decoded(await textFile(Buffer.from(file))));
const importing = (file) => move(gm, "import", { villagers: read(file) });

/** Rolls and describes, keeping whatever suggestions are not replaced. */
async function add(user, card, dice = []) {
  table.script = [...dice];
  await move(user, "roll");
  const { name, occupation, want, tie, other } = rolled();
  await move(user, "describe", { name, occupation, want, tie, other, ...card });
}

beforeEach(() => {
  table = Object.assign(new Table(), { random: seeded("village") });
});

describe("around the table", () => {
  beforeEach(() => move(gm, "begin", { players: [ann.id, bob.id] }));

  test("scores are 3d6 in order, and the dice go round", async () => {
    await add(ann, { name: "Tam" }, [1, 1, 1, 1, 2, 3, 2, 3, 4, 4, 4, 4, 4, 5, 6, 6, 6, 6]);
    expect(named("Tam").scores).toEqual({ str: 3, dex: 6, con: 9, int: 12, wis: 15, cha: 18 });
    expect(await refusal(move(ann, "roll"))).toBe(NOT_NOW);
    await add(gm, { name: "Mab" });
    expect([named("Mab").by, table.panel(ann, at).view.turn.name]).toEqual(["bob", "ann"]);
  });

  test("only the first villager has no tie, and all have work and a want", async () => {
    await add(ann, { name: "Tam", tie: "rival of" });
    await move(bob, "roll");
    const card = { name: "Mab", occupation: "miller", want: "rest", tie: "rival of", other: "TAM" };
    const outcomes = [];
    for (const fault of [{ tie: "" }, { other: "" }, { other: "Nye" }, { want: "" }, { occupation: " " }, {}])
      outcomes.push((await refusal(move(bob, "describe", { ...card, ...fault }))).split(".").at(-1));
    expect(outcomes).toEqual(["noTie", "noTie", "stranger", "incomplete", "incomplete", "accepted"]);
    expect([named("Tam").tie, named("Tam").other, named("Mab").other]).toEqual(["", null, named("Tam").id]);
  });

  test("neither passing nor stopping is a way to roll again", async () => {
    await move(ann, "roll");
    const first = rolled();
    await move(ann, "pass");
    expect(await refusal(move(bob, "roll"))).toBe(NOT_NOW);
    await move(gm, "close");
    expect(table.panel(bob, at).view.turn).toBeUndefined();
    await move(gm, "begin");
    expect(rolled()).toEqual(first);
  });

  test("with generations every second roll is a minor, and no tie to a minor is suggested", async () => {
    await move(gm, "set", { isGenerational: true });
    for (let count = 0; count < 12; count++) await add(gm);
    const { villagers } = table.state(at);
    expect(Object.values(villagers).map(({ isMinor }) => isMinor)).toEqual(Array(6).fill([false, true]).flat());
    expect(Object.values(villagers).filter(({ other }) => villagers[other]?.isMinor)).toEqual([]);
  });

  test("a minor has 2d6, and gains the third die once", async () => {
    await move(gm, "set", { isGenerational: true });
    await add(ann);
    await add(bob, { name: "Wee Nye" }, Array(12).fill(2));
    table.now += 800 * DAY;
    expect(table.panel(bob, at).view.cards[0].years).toBe(2);
    table.script = [1, 2, 3, 4, 5, 6];
    const subject = named("Wee Nye").id;
    await move(gm, "growUp", { subject });
    expect(Object.values(named("Wee Nye").scores)).toEqual([5, 6, 7, 8, 9, 10]);
    expect(await refusal(move(gm, "growUp", { subject }))).toBe(NOT_NOW);
  });

  test("occupations come from the GM's roll table, for as long as it exists", async () => {
    table.tables.set("RollTable.trades", "leech collector");
    await move(gm, "set", { table: "RollTable.trades" });
    await add(ann, { name: "Tam" });
    table.tables.clear();
    await add(bob, { name: "Mab" });
    expect(named("Tam").occupation).toBe("leech collector");
    expect(say({ key: "village.suggest.occupations" }).split("\n")).toContain(named("Mab").occupation);
  });

  test("a player edits only their own cards, and the rest is the GM's", async () => {
    await move(gm, "set", { isGenerational: true });
    await add(ann, { name: "Tam" });
    await add(bob, { name: "Mab" });
    const subject = named("Mab").id;
    const tries = [
      move(ann, "edit", { subject, want: "x" }),
      move(bob, "pass"),
      ...["remove", "override", "growUp"].map((name) => move(bob, name, { subject })),
      ...["set", "close", "clear", "growUp"].map((name) => move(bob, name)),
      move(bob, "import", { villagers: read(crowd(1)) }),
    ];
    expect(await Promise.all(tries.map(refusal))).toEqual(tries.map(() => NOT_NOW));
    await move(bob, "edit", { subject, want: "a pony" });
    expect(named("Mab")).toMatchObject({ name: "Mab", want: "a pony", other: named("Tam").id });
  });
});

describe("the stable", () => {
  beforeEach(() => importing(crowd(3)));

  test("a villager is played once, by the player who clicks or whom the GM names", async () => {
    await move(ann, "play", { subject: named("Folk 1").id, player: bob.id });
    await move(gm, "play", { subject: named("Folk 2").id, player: bob.id });
    expect(table.actors()).toMatchObject([
      { name: "Folk 1", players: [ann.id] },
      { name: "Folk 2", players: [bob.id] },
    ]);
    expect(table.flags(named("Folk 1").actor).scores).toEqual(named("Folk 1").scores);
    const again = () => refusal(move(bob, "play", { subject: named("Folk 1").id }));
    expect(await again()).toBe(NOT_NOW);
    table.documents.delete(named("Folk 1").actor);
    expect(await again()).toBe("accepted");
  });

  test("the GM's score replaces only that one, and shows as theirs", async () => {
    const { id, scores } = named("Folk 3");
    await move(gm, "override", { subject: id, wis: 18 });
    expect(named("Folk 3").scores).toEqual({ ...scores, wis: 18 });
    expect(table.panel(ann, at).view.cards[0].isOverridden).toBe(true);
  });

  test("ties to a removed villager keep the name, and an undo restores them", async () => {
    const before = table.state(at);
    await move(gm, "remove", { subject: named("Folk 1").id });
    expect(named("Folk 2")).toMatchObject({ tie: "cousin of Folk 1", other: null });
    await table.undo(at);
    expect(table.state(at)).toEqual(before);
  });

  test("all minors grow up at once, in rolls that Foundry allows", async () => {
    await importing(crowd(170).replaceAll(/,$/gm, ",yes"));
    const counts = [];
    table.dice.roll = async (count) => (counts.push(count), Array(count).fill(counts.length));
    await move(gm, "growUp");
    expect([counts, named("Folk 150").scores.dex, named("Folk 151").scores.dex]).toEqual([[900, 120], 11, 12]);
  });

  test("an import that would pass 5,000 adds nobody", async () => {
    const before = table.snapshot();
    expect([await refusal(importing(crowd(4998))), table.snapshot()]).toEqual(["village.refused.full", before]);
  });

  test("a search ignores case and accents, and the web shows the nearest", async () => {
    await importing(`${crowd(60)}\nZoë,9,9,9,9,9,9,café owner,,rival of,Folk 60,`);
    const found = seenBy(ann, (scope) => boxView(scope, "CAFE zoe", 7));
    expect(found.cards.map(({ name }) => name)).toEqual(["Zoë"]);
    const web = seenBy(ann, (scope) => webView(scope, named("Folk 60").id));
    expect([web.part, web.kin]).toEqual([{ shown: 20, count: 64 }, [{ name: "Zoë", tie: "rival of" }]]);
  });
});

describe("CSV", () => {
  const ROWS = ["Zoë,9,10,12,11,7,8,café owner,rest,,,", "Old Tam,8,13,15,9,7,6,miller,a horse,ward of,Zoë,yes"];
  const FILE = [HEADER, ...ROWS].join("\n");
  const FOLK = [
    {
      name: "Zoë",
      scores: { str: 9, dex: 10, con: 12, int: 11, wis: 7, cha: 8 },
      ...{ occupation: "café owner", want: "rest", tie: "", other: null, isMinor: false },
    },
    {
      name: "Old Tam",
      scores: { str: 8, dex: 13, con: 15, int: 9, wis: 7, cha: 6 },
      ...{ occupation: "miller", want: "a horse", tie: "ward of", other: 0, isMinor: true },
    },
  ];
  const byLine = (change) => FILE.split("\n").map(change).join("\n");

  test.each(
    Object.entries({
      commas: FILE,
      semicolons: FILE.replaceAll(",", ";"),
      tabs: FILE.replaceAll(",", "\t"),
      bars: FILE.replaceAll(",", " | "),
      "Excel's sep line": `sep=;\r\n${FILE.replaceAll(",", ";").replaceAll("\n", "\r\n")}`,
      "UTF-8 with its mark": `\ufeff${FILE}`,
      "UTF-16": Buffer.from(`\ufeff${FILE}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\ufeff${FILE}`, "utf16le").swap16(),
      "Windows-1252": Buffer.from(FILE, "latin1"),
      "scores with decimals or exponents": FILE.replace("9,10,12", '9.00,"10,0",1.2E+01'),
      "long names in capitals": FILE.replace("str,dex,con", "STRENGTH,Dexterity (3d6),Constitution score"),
      "columns backwards": byLine((line) => line.split(",").reverse().join()),
      "a column of modifiers": byLine((line, index) => `${index ? "1" : "Str (mod)"},${line}`),
      "titles and empty rows": ["Our village", "", HEADER, ",,,", ROWS[0], "", HEADER, ROWS[1], ""].join("\n"),
      "a name in another case": FILE.replace("of,Zoë", "of,ZOE\u0308"),
      "whole ties in one column": FILE.replace(",related to", "").replace("rest,,", "rest,").replace("of,", "of "),
    }),
  )("%s: the same villagers", async (_, file) => expect(await opened(file)).toEqual(FOLK));

  test("a tie finds a name with other spaces, and otherwise stays in words", () => {
    const tieTo = (name) => read(FILE.replace("rest,,", `rest,aunt of,${name}`))[0];
    expect(["Old\u00a0Tam", "the king", "Zoë"].map(tieTo)).toMatchObject([
      { tie: "aunt of", other: 1 },
      { tie: "aunt of the king", other: null },
      { tie: "aunt of Zoë", other: null },
    ]);
  });

  test.each([
    [`Title\n\n${FILE.replace("15", "high")}`, "Row 5: Constitution is “high”"],
    [FILE.replace("15", "31"), "Row 3: Constitution is “31”"],
    [FILE.replace("15", "9.5"), "Row 3: Constitution is “9.5”"],
    [FILE.replace("15", ""), "Row 3 has no Constitution"],
    [FILE.replace("Old Tam", ""), "Row 3 has no name"],
    [FILE.replace("Old Tam", "x".repeat(201)), "Row 3: “name” may have 200"],
    [FILE.replace("yes", "soon"), "Row 3: “minor” is “soon”"],
    [FILE.replace("miller", '"miller'), "Row 3 has a quotation mark"],
    [FILE.replace("miller", "miller, retired"), "Row 3 has more cells"],
    [`Title\n${FILE.replace("name", "who")}`, "row 2 lack a column for name"],
    [HEADER, "no villagers"],
    ["", "No row of this file has headers"],
    ["PK\u0003\u0004\u0014\0\0\0", "a workbook"],
    [crowd(5001), "5,000 at most"],
  ])("bad file %# is refused in words", async (file, words) => {
    const said = await opened(file).catch(({ reason }) => say(reason));
    expect(said).toContain(words);
  });

  test("any village comes back from its export unchanged, and no cell of it is a formula", () => {
    const piece = fc.constantFrom(...`=+-@＝'",;|\t\n #2é名`, "Tam", "tam", "name", "=1+1", "<b>", "{{x}}");
    const text = fc.string({ unit: piece, maxLength: 4 }).map((each) => each.trim());
    const score = fc.integer({ min: 1, max: 30 });
    const villager = fc.record({
      name: text.filter(Boolean),
      scores: fc.record({ str: score, dex: score, con: score, int: score, wis: score, cha: score }),
      ...{ occupation: text, want: text, tie: text, isMinor: fc.boolean(), other: fc.nat(8) },
    });
    const roundTrip = (drawn) => {
      const folk = drawn.map((each, index) => ({
        ...each,
        other: each.other !== index && each.other < drawn.length ? each.other : null,
      }));
      const stored = folk.map((each, serial) => [`v${serial}`, { ...each, serial, other: `v${each.other}` }]);
      const file = writeVillagers(Object.fromEntries(stored));
      expect(read(file)).toEqual(folk);
      const cells = Papa.parse(file, { delimiter: "," }).data.flat();
      expect(cells.filter((cell) => /^[=+\-@＝\t\r]/.test(cell))).toEqual([]);
    };
    fc.assert(fc.property(fc.array(villager, { minLength: 1, maxLength: 8 }), roundTrip), { seed: 7, numRuns: 200 });
  });
});

test("the advice follows whose turn it is", async () => {
  const advice = (user) => table.panel(user, at).teaching.advice.key.replace("village.advice.", "");
  await move(gm, "begin", { players: [ann.id] });
  expect([gm, ann, bob].map(advice)).toEqual(["lead", "roll", "watch"]);
  await move(ann, "roll");
  expect(advice(ann)).toBe("describe");
});
