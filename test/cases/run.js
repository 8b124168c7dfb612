import { readdirSync } from "node:fs";
import path from "node:path";
import { readJSON } from "../host/server/json-file.js";
import { GLUE } from "./glue.js";

const TOLERANCE = 1e-9;

export function matches(actual, expected) {
  if (typeof expected === "number") return typeof actual === "number" && Math.abs(actual - expected) <= TOLERANCE;
  if (expected === null || actual === null || typeof expected !== "object" || typeof actual !== "object")
    return actual === expected;
  if (Array.isArray(actual) !== Array.isArray(expected)) return false;
  return Object.keys({ ...actual, ...expected }).every((key) => matches(actual[key], expected[key]));
}

export async function readCases(file) {
  const cases = readJSON(file);
  if (!Array.isArray(cases) || cases.length === 0)
    throw new Error(`${file} must hold a list of {rule, given, expect}.`);
  return cases;
}

/** What is wrong with one case, or undefined. */
export async function faultOf(entry, file) {
  const { rule, given, expect } = entry ?? {};
  if (!Object.hasOwn(GLUE, rule)) return `unknown rule ${rule}`;
  if (expect === undefined) return `${rule}: the case has no "expect"`;
  try {
    const actual = await GLUE[rule](given, { folder: path.dirname(file), expect });
    if (matches(actual, expect)) return undefined;
    return `${rule}\n  given    ${JSON.stringify(given)}\n  expected ${JSON.stringify(expect)}\n  got      ${JSON.stringify(actual)}`;
  } catch (error) {
    return `${rule} threw ${error.reason ? JSON.stringify(error.reason) : error.message}`;
  }
}

/** The project's own copies. */
const DATA = path.join(import.meta.dirname, "data");
export const OWN_FILES = readdirSync(DATA).map((name) => path.join(DATA, name));
