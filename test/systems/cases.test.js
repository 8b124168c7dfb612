import path from "node:path";
import { expect, test } from "vitest";
import { faultOf, readCases } from "../cases/run.js";

const FILE = path.join(import.meta.dirname, "actors", "cases.json");
const cases = await readCases(FILE);

test.each(cases.map((each) => [each.given.file, each]))("the stored actor %s is read rightly", async (_, entry) => {
  expect(await faultOf(entry, FILE)).toBeUndefined();
});
