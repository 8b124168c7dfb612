import fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf, readDefinitions } from "../../src/builder/definition/file";
import { definitionFrom } from "../../src/builder/definition/schema";
import { lifetimeOf, partAt } from "../../src/builder/definition/walk";
import { fromPaste } from "../../src/builder/editor/edits";
import { started, STARTER_NAMES } from "../../src/builder/editor/starters";
import { casesOf, chanceOf } from "../../src/builder/odds/rolls";
import { valuesFor } from "../../src/builder/play/sitting";
import { sittingView } from "../../src/builder/play/view";
import { attempt } from "../../src/engine/phrase";
import { HIDDEN_NAME } from "../support/markers";
import { unknownReads } from "../support/paint";
import { quick } from "../support/random";
import { Walk } from "../support/walk";
import { mustBeInWords, say } from "../support/words";
import { generate } from "./generate";
import { everyWay, install, sittingOf, text } from "./support";
import { YARDSTICKS } from "./yardsticks";

const SEEDS = (count) => Array.from({ length: count }, (_, index) => 7919 * (index + 1));

test("the odds are those of really throwing the dice in every way", async () => {
  let compared = 0;
  for (const seed of SEEDS(60)) {
    const written = generate(quick(seed), { isSmall: true });
    const sitting = sittingOf(written, written.rolls[0].rollers === "each" ? ["Ann"] : ["Ann", "Bob"]);
    const [roll] = sitting.definition.rolls;
    const cases = casesOf(
      roll,
      sitting.seats.map((who) => valuesFor(sitting, who)),
    );
    // Two that explode at once have too many ways to go through here.
    if (!cases || (roll.dice.includes("!") && (roll.rollers !== "each" || roll.read === "count"))) continue;
    const rolled = await everyWay(sitting, {}, ([{ name }]) => name, 7);
    const nameOf = ({ row, met }) => (met.find(({ replacesRow }) => replacesRow) ?? row).name;
    for (const [name, chance] of rolled)
      expect(text(chanceOf(cases, (each) => nameOf(each) === name)), `${seed} ${name}`).toBe(text(chance));
    compared++;
  }
  expect(compared).toBeGreaterThan(40);
});

async function walked(written, seed, moves) {
  const walk = new Walk({ id: "made" }, seed);
  const id = await install(walk.table, written);
  walk.subsystem = walk.table.catalog.subsystems.find((each) => each.id === id);
  walk.markers.planted.set(SECRET, { players: [], isPlain: false, where: "the definition" });
  walk.shunned = ["reveal"];
  return (await walk.play(moves)).made;
}

const SECRET = HIDDEN_NAME.replace(/\d/, "900");

test.each([
  ["card", ["roll", "set", "choose"]],
  ["tracks", ["roll", "set", "move"]],
  ["scene", ["roll", "set", "move"]],
])("generated procedures with a %s, played at random, never stick, leak or lose a step", async (host, moves) => {
  const lifetime = { card: "check", tracks: "record", scene: "play" }[host];
  const all = SEEDS(40).map((seed) => generate(quick(seed), { secret: SECRET }));
  const made = [];
  for (const [seed, written] of all
    .filter((each) => lifetimeOf(definitionFrom(each)) === lifetime)
    .slice(0, 4)
    .entries())
    made.push(...(await walked(written, seed, 20)));
  expect(made.filter(({ procedure }) => procedure.endsWith(host)).map(({ move }) => move)).toEqual(
    expect.arrayContaining(moves),
  );
});

test("so are the templates and the yardsticks", async () => {
  const all = [...STARTER_NAMES.slice(1).map((name) => started(name, say)), ...Object.values(YARDSTICKS)];
  for (const written of all) expect((await walked(written, 1, 8)).length).toBeGreaterThanOrEqual(8);
  expect(
    unknownReads("builder/").filter((each) => !/^builder\/(window|part|control|library|arrival|preview):/.test(each)),
  ).toEqual([]);
});

const pathsIn = (node, path = []) =>
  typeof node === "object" && node
    ? Object.entries(node).flatMap(([key, each]) => [[...path, key], ...pathsIn(each, [...path, key])])
    : [];

const formula = fc
  .array(fc.constantFrom(..."d F ! ( ) + - * / , < = 0 1 6 66 999999999 Skill face total min not and x".split(" ")), {
    maxLength: 9,
  })
  .map((all) => all.join(""));

test("a spoilt file is refused in words, or else can be shown and saved again", () => {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    formula,
    formula,
    fc.integer(),
    fc.constantFrom("__proto__", "constructor", "{ name }"),
  );
  const property = fc.property(
    fc.constantFrom(...Object.values(YARDSTICKS)),
    fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 2 }),
    (sound, edits) => {
      const written = structuredClone(sound);
      for (const [at, value] of edits) {
        const paths = pathsIn(written);
        const path = paths[at % paths.length];
        partAt(written, path.slice(0, -1))[path.at(-1)] = value;
      }
      const { value, problem } = attempt(() => readDefinitions(JSON.stringify(written)));
      if (problem) return mustBeInWords(problem);
      expect(readDefinitions(fileOf(value))).toEqual(value);
      const sitting = sittingOf(written, ["Ann", "Bob"]);
      expect(sittingView(sitting, { send: () => ({}), people: sitting.seats }).people).toHaveLength(2);
    },
  );
  fc.assert(property, { seed: 2026, numRuns: 1500 });
});

test("any text is read as a table or a file, or refused in words", () => {
  const scrap = fc.constantFrom(
    ...'1 2 3 11 00 - – + | \t \n \n , ; : . " * d6 d66 2d6 Rain fog { [ } or less'.split(" "),
    " ",
  );
  const property = fc.property(
    fc.oneof(
      fc.array(scrap, { maxLength: 30 }).map((all) => all.join("")),
      fc.string({ unit: "binary" }),
    ),
    (pasted) => {
      for (const read of [() => fromPaste(pasted, "Table"), () => readDefinitions(pasted)]) {
        const { value, problem } = attempt(read);
        if (problem) mustBeInWords(problem);
        else expect(value).toBeDefined();
      }
    },
  );
  fc.assert(property, { seed: 2026, numRuns: 3000 });
});
