import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { procedureSchema } from "../../scripts/api/procedure-schema";
import { readDefinitions } from "../../src/builder/definition/file";
import { attempt } from "../../src/engine/phrase";
import { say } from "../support/words";

const refusalOf = (given) => say(attempt(() => readDefinitions(given)).problem ?? "accepted");
const withRoll = (roll, more) => ({ format: 1, title: "T", rolls: [{ dice: "1d6", ...roll }], ...more });

test.each([
  [withRoll({}, { format: 2 }), /newer Tesserae \(format 2; this one reads 1\)/],
  ['{"format": 1, "title": "T", "rolls": [', /cut short or damaged/],
  ['{"kind": "tesserae-backup", "format": 1}', /not a Tesserae procedure/],
  [withRoll({ rows: [{}, { form: 2 }] }), /Roll 1 › Row 2 › form: A procedure has no such setting/],
  [withRoll({ rows: [{ from: "one" }] }), /Roll 1 › Row 1 › From: This cannot be "one"/],
  [withRoll({ dice: "101d6" }), /Roll 1 › Dice: A roll can have 100 dice at most/],
  [withRoll({ dice: "60d6 + 60d8" }), /100 dice at most/],
  [withRoll({ dice: "1d99999" }), /10,000 sides at most/],
  [withRoll({ dice: "d1!" }), /can explode/],
  [withRoll({ dice: `${"(".repeat(13)}1${")".repeat(13)}d6` }), /12 deep at most/],
  [withRoll({ dice: "alert(1)" }), /No input, option or track is called “alert”/],
  [withRoll({ dice: "d6 + constructor" }), /is called “constructor”/],
  [withRoll({ dice: "d6 + total" }), /“total” has no value here/],
  [withRoll({ name: "Again", steps: [{ what: "Again" }] }), /Roll “Again”: Every result of it leads to another roll/],
  [withRoll({ steps: [{ do: "move", what: "Doom", amount: "1" }] }), /Step 1 › Which: There is nothing called “Doom”/],
  [withRoll({ against: "DC" }, { inputs: [{ name: "DC", isSecret: true }] }), /only a secret roll or track can use it/],
  [withRoll({ rows: Array(1001).fill({}) }), /Roll 1 › Results: This may hold 1,000 at most/],
  [withRoll({ rows: Array(300).fill({ text: "x".repeat(2000) }) }), /more than 500,000 characters/],
  [
    [withRoll({}), withRoll({}, { title: "" })],
    /“Procedure 2” cannot be used as it is. Name of the procedure: This needs a value/,
  ],
])("a bad file is refused with its place named: %#", (given, words) => expect(refusalOf(given)).toMatch(words));

test("the published schema is that of the definitions", () => {
  expect(readFileSync("docs/procedure.schema.json", "utf8")).toBe(procedureSchema());
});

test("the manual's example is sound", () => {
  const [, json] = /```json\n(.*?)```/s.exec(readFileSync("docs/procedure-files.md", "utf8"));
  expect(refusalOf(json)).toBe("accepted");
});
