// Whatever is typed, pasted or saved, each of our readers gives something sound or refuses in words.
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits";
import { attempt } from "../../src/engine/phrase";
import { readCue } from "../../src/parts/forms/cue";
import { readSheet } from "../../src/parts/forms/spreadsheet";
import { parseNames } from "../../src/parts/people/roster";
import { readVillagers } from "../../src/subsystems/village/csv";
import { HEADER } from "../bench/crowd.js";
import { say } from "../support/words.js";

const SEEDED = { seed: 9, numRuns: 400 };
const textOf = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 4 })), { size: "medium" })
    .map((all) => all.join(""));

function mustAnswer(inputs, read, check) {
  const property = fc.property(inputs, (input) => {
    const { value, problem } = attempt(() => read(input));
    if (problem) expect(say(problem)).not.toBe(problem.key);
    else check(value);
  });
  fc.assert(property, SEEDED);
}

test("a typed roster", () => {
  const typed = textOf("Thug", " x", "×", "*", "8", "0", "99999999999999999999", ",", ";", "\n", '"', "“", "”", " ");
  mustAnswer(typed, parseNames, (names) => {
    expect(names.filter((name) => !name.trim() || name.length > LIMITS.name)).toEqual([]);
  });
});

test("a link in a journal", () => {
  const typed = textOf("duel ", "deck", "=", "(", ")", '"', "“", "true", "1.5", "__proto__=", " ");
  mustAnswer(typed, readCue, ({ options }) => expect(Object.getPrototypeOf(options)).toBe(Object.prototype));
});

test("a file of villagers", () => {
  const rows = textOf(",", ",", "\n", '"', "Tam", "9", "18", "-1", "1e9", "yes", "cousin of Tam", "9,9,9,9,9,9");
  const file = rows.map((text) => `${HEADER}\n${text}`);
  mustAnswer(
    file,
    (text) => readVillagers(text, say),
    (folk) => {
      for (const { name, scores, other } of folk)
        expect([name !== "", Object.values(scores).every(Number.isInteger), (other ?? 0) < folk.length]).toEqual([
          true,
          true,
          true,
        ]);
    },
  );
});

test("a spreadsheet", () => {
  const text = textOf("name", "str", ",", ";", "\t", '"', "\r\n", "\n", "\r", "\ufeff", "'=1", "Tam", "\0");
  const columnOf = (header) => ["name", "str"].find((each) => each === header);
  mustAnswer(
    text,
    (file) => readSheet(file, columnOf),
    ({ columns, rows }) => {
      for (const { cells } of rows) expect(Object.keys(cells).sort()).toEqual([...columns].sort());
    },
  );
});
