// Which lines of a translation still answer to the English. lang/sources/ has a fingerprint of the English that each was made from.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLanguage, ROOT } from "./sources.js";

const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

export const isPlural = (node) =>
  typeof node === "object" &&
  "other" in node &&
  Object.keys(node).length > 1 &&
  Object.keys(node).every((key) => PLURAL_FORMS.includes(key));

/** By key. The forms of a plural are one line. */
export function linesIn(node, key = []) {
  if (typeof node === "string" || isPlural(node)) return new Map([[key.join("."), node]]);
  return new Map(Object.entries(node).flatMap(([name, each]) => [...linesIn(each, [...key, name])]));
}

export function treeOf(lines) {
  const tree = {};
  for (const [key, line] of lines) {
    const names = key.split(".");
    names.slice(0, -1).reduce((node, name) => (node[name] ??= {}), tree)[names.at(-1)] = line;
  }
  return tree;
}

export const linesOf = (language) => linesIn(readLanguage(language).TESSERAE);
export const fingerprint = (line) => createHash("sha256").update(JSON.stringify(line)).digest("hex").slice(0, 6);
export const sourcesFile = (language) => path.join(ROOT, "lang/sources", `${language}.json`);
export const sourcesOf = (language) =>
  existsSync(sourcesFile(language)) ? JSON.parse(readFileSync(sourcesFile(language), "utf8")) : {};

export function standingOf(english, own, sources) {
  const keys = [...english.keys()];
  return {
    missing: keys.filter((key) => !own.has(key)),
    outdated: keys.filter((key) => own.has(key) && sources[key] !== fingerprint(english.get(key))),
    unused: [...own.keys()].filter((key) => !english.has(key)),
  };
}

/** Without its outdated lines, for which Foundry then takes the English. */
export function shippedWords(
  language,
  english = linesOf("en"),
  own = linesOf(language),
  sources = sourcesOf(language),
) {
  if (language === "en") return readLanguage(language);
  const { outdated, unused } = standingOf(english, own, sources);
  const dropped = new Set([...outdated, ...unused]);
  return { TESSERAE: treeOf([...own].filter(([key]) => !dropped.has(key))) };
}

const formsOf = (line) => (typeof line === "string" ? [line] : Object.values(line));
const placeholdersIn = (text) => text.match(/\{\w+\}/g) ?? [];

/** What is wrong with a translated line, if anything. */
export function faultIn(language, english, line) {
  const known = new Set(formsOf(english).flatMap(placeholdersIn));
  const needed = placeholdersIn(formsOf(english).at(-1)).filter((each) =>
    formsOf(english).every((form) => form.includes(each)),
  );
  if (isPlural(english)) known.add("{count}");
  if (isPlural(english) && !(isPlural(line) && "one" in line)) return "needs the forms one and other";
  if (isPlural(line) && !known.has("{count}")) return "has plural forms, and is given no count";
  if (isPlural(line) && placeholdersIn(english.other ?? english).some((each) => !line.other.includes(each)))
    return "its form other lacks a placeholder";
  // French and Portuguese take the singular for 0 as well.
  if (
    isPlural(line) &&
    new Intl.PluralRules(language).select(0) === "one" &&
    /(?<![\d{])\b1\b(?!\d)/.test(line.one) &&
    line.other.includes("{count}") &&
    !line.one.includes("{count}")
  )
    return "its form one is also used for 0, so needs {count}";
  for (const form of formsOf(line)) {
    const stray = placeholdersIn(form).find((each) => !known.has(each));
    const lost = needed.find((each) => !form.includes(each));
    if (stray ?? lost) return stray ? `has the unknown placeholder ${stray}` : `lacks ${lost}`;
    if (!form.trim() && formsOf(english)[0].trim()) return "is blank";
  }
  return undefined;
}
