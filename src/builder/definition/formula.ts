// Sums, comparisons and dice, as a GM types them. A formula is parsed into a tree, and never run as code.
import { refuse } from "../../sdk";
import { literally } from "../../sdk/forms";
import { MOST } from "./schema";

const truth = (holds: boolean) => Number(holds);

const OPERATORS = {
  or: (a: number, b: number) => truth(a !== 0 || b !== 0),
  and: (a: number, b: number) => truth(a !== 0 && b !== 0),
  "=": (a: number, b: number) => truth(a === b),
  "!=": (a: number, b: number) => truth(a !== b),
  "<": (a: number, b: number) => truth(a < b),
  "<=": (a: number, b: number) => truth(a <= b),
  ">": (a: number, b: number) => truth(a > b),
  ">=": (a: number, b: number) => truth(a >= b),
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => (b === 0 ? refuse("builder.formula.byZero") : Math.floor(a / b)),
  min: Math.min,
  max: Math.max,
};
type Operator = keyof typeof OPERATORS;

/** Loosest first. */
const LEVELS: Operator[][] = [["or"], ["and"], ["=", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/"]];
const SPELLINGS = new Map(
  Object.entries({ "−": "-", "–": "-", "×": "*", x: "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "==": "=" }),
);

/** What a roll itself gives to the formulas that follow it. */
export const READ_WORDS = ["total", "margin", "passes", "dice", "matches"];
export const RESERVED = [
  ...READ_WORDS,
  "face",
  "alike",
  "rollers",
  "always",
  "name",
  "and",
  "or",
  "not",
  "min",
  "max",
  "x",
];

export interface DiceTerm {
  kind: "dice";
  count: Formula;
  /** A d66 or d666 is read as digits. */
  sides: Formula | "fate" | "d66" | "d666";
  explodes: boolean;
}

export type Formula =
  | { kind: "number"; value: number }
  | { kind: "name"; name: string }
  | { kind: "apply"; operator: Operator; left: Formula; right: Formula }
  | DiceTerm;

export const nameKey = (name: string) => name.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

export function isUsableName(name: string): boolean {
  const key = nameKey(name);
  return /^\p{L}[^{}]*$/u.test(key) && !RESERVED.includes(key) && !/^[dw](\d+|f|%)?!?($|[\s(+-])/.test(key);
}

const escaped = (name: string) => literally(name).replace(/ /g, "\\s+");

/** The longest name wins, so that names may hold spaces and signs. */
export function wordPattern(names: readonly string[]): RegExp {
  const words = [...names, ...RESERVED].sort((a, b) => b.length - a.length).map(escaped);
  const name = `(?<name>(?:${words.join("|")})(?![\\p{L}\\p{N}]))`;
  const dice = "(?<dice>[dw](?:\\d+|%|f(?!\\p{L})|(?=\\s*\\()))";
  return new RegExp(`${name}|${dice}|\\d+|[<>!=]=|x(?=\\d)|\\p{L}[\\p{L}\\p{N}]*|\\S`, "giu");
}

const number = (value: number): Formula => ({ kind: "number", value });
const apply = (operator: Operator, left: Formula, right: Formula): Formula => ({
  kind: "apply",
  operator,
  left,
  right,
});

const NAMED_DICE = new Map<string, DiceTerm["sides"]>([
  ["f", "fate"],
  ["66", "d66"],
  ["666", "d666"],
  ["%", number(100)],
]);

export function parseFormula(text: string, pattern: RegExp): Formula {
  const words = [...text.normalize("NFC").matchAll(pattern)].map(({ 0: typed, groups = {} }) => ({
    typed,
    key: SPELLINGS.get(nameKey(typed)) ?? nameKey(typed),
    isName: groups.name !== undefined,
    isDice: groups.dice !== undefined,
  }));
  let [at, depth] = [0, 0];
  const takes = (key: string) => words[at]?.key === key && ++at > 0;

  function stuck(): never {
    const word = words[at];
    if (!word) refuse("builder.formula.cutShort");
    const isStranger = /^\p{L}/u.test(word.typed) && !word.isName && !word.isDice;
    return refuse(isStranger ? "builder.formula.unknown" : "builder.formula.unexpected", { word: word.typed });
  }

  function bracketed(): [Formula, ...Formula[]] {
    if (!takes("(")) stuck();
    if (++depth > MOST.brackets) refuse("builder.formula.tooDeep", { limit: MOST.brackets });
    const all: [Formula, ...Formula[]] = [level(0)];
    while (takes(",")) all.push(level(0));
    depth--;
    return takes(")") ? all : stuck();
  }

  function alone(): Formula {
    const [only, second] = bracketed();
    return second ? refuse("builder.formula.unexpected", { word: "," }) : only;
  }

  function atom(): Formula {
    const { key = "", isName = false } = words[at] ?? {};
    if (key === "(") return alone();
    if (takes("always")) return number(1);
    if (key === "min" || key === "max") return (at++, bracketed().reduce((a, b) => apply(key, a, b)));
    if (/^\d+$/.test(key)) return (at++, number(within(Number(key))));
    return isName && !["and", "or", "not", "*", "name"].includes(key) ? (at++, { kind: "name", name: key }) : stuck();
  }

  function term(): Formula {
    if (takes("-")) return apply("-", number(0), term());
    if (takes("+")) return term();
    if (takes("not")) return apply("=", level(2), number(0));
    const count = words[at]?.isDice ? number(1) : atom();
    const die = words[at];
    if (!die?.isDice) return count;
    at++;
    const size = die.key.slice(1);
    const sides = NAMED_DICE.get(size) ?? (size ? number(Number(size)) : alone());
    return { kind: "dice", count, sides, explodes: takes("!") };
  }

  function level(index: number): Formula {
    const operators = LEVELS[index];
    if (!operators) return term();
    let left = level(index + 1);
    for (let next, before: Formula | undefined; (next = operators.find(takes));) {
      const right = level(index + 1);
      // "2 <= face <= 4" means both. Its middle counts twice, so it must be plain: no dice, and no tree that doubles.
      if (before && operators.includes("<") && before.kind !== "name" && before.kind !== "number")
        refuse("builder.formula.unexpected", { word: next });
      left =
        before && operators.includes("<") ? apply("and", left, apply(next, before, right)) : apply(next, left, right);
      before = right;
    }
    return left;
  }

  const whole = level(0);
  return at < words.length ? stuck() : whole;
}

function within(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.abs(value) <= MOST.number ? value + 0 : refuse("builder.formula.tooLarge", { limit: MOST.number });
}

/** The formula itself, and everything in it. */
export function nodesOf(formula: Formula): Formula[] {
  if (formula.kind === "apply") return [formula, ...nodesOf(formula.left), ...nodesOf(formula.right)];
  if (formula.kind !== "dice") return [formula];
  return [formula, ...nodesOf(formula.count), ...(typeof formula.sides === "string" ? [] : nodesOf(formula.sides))];
}

export const namesIn = (formula: Formula) =>
  nodesOf(formula).flatMap((each) => (each.kind === "name" ? each.name : []));
export const diceIn = (formula: Formula) => nodesOf(formula).filter((each) => each.kind === "dice");

export type Lookup = (name: string) => number;

/** `rolled` has what its dice came to. */
export function evaluate(formula: Formula, lookup: Lookup, rolled?: ReadonlyMap<Formula, number>): number {
  if (formula.kind === "number") return formula.value;
  if (formula.kind === "name") return lookup(formula.name);
  if (formula.kind === "dice") return rolled?.get(formula) ?? refuse("builder.formula.noDice");
  const { operator, left, right } = formula;
  return within(OPERATORS[operator](evaluate(left, lookup, rolled), evaluate(right, lookup, rolled)));
}

/** What is added and taken away at the top of a formula. */
export function termsOf(formula: Formula, sign = 1): { term: Formula; sign: number }[] {
  if (formula.kind !== "apply" || (formula.operator !== "+" && formula.operator !== "-"))
    return [{ term: formula, sign }];
  return [...termsOf(formula.left, sign), ...termsOf(formula.right, formula.operator === "-" ? -sign : sign)];
}
