// The manual gives each list in full, as the module has it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { linesOf } from "../scripts/languages.js";

const LISTED = /^(?!core)[\w-]+\.((suggest|suggestions|ours|table|stakes|cue|detail)\.|event\.\w+\.name)/;
const PAGES = { campaign: "fights" };

const wordsOf = (text) =>
  ` ${text
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    .join(" ")} `;
/** A background's "high at", "moderate at" and "low at" are the headings of its table. */
const asListed = (entry) => wordsOf(entry.replace(/\b(high|moderate|low) at /g, ""));

test("every entry of a table or a list of suggestions is on its subsystem's page", () => {
  const entries = [...linesOf("en")]
    .filter(([key]) => LISTED.test(key))
    .flatMap(([key, line]) => line.split("\n").map((entry) => [key, entry]));
  const ids = new Set(entries.map(([key]) => key.split(".")[0]));
  const pages = new Map([...ids].map((id) => [id, wordsOf(readFileSync(`docs/${PAGES[id] ?? id}.md`, "utf8"))]));
  expect(entries.length).toBeGreaterThan(500);
  expect(entries.filter(([key, entry]) => !pages.get(key.split(".")[0]).includes(asListed(entry)))).toEqual([]);
});
