// The dice of one roll, once its formulas have their values.
import { refuse } from "../../sdk";
import { evaluate, termsOf, type DiceTerm, type Lookup } from "./formula";
import { formulaIn, holds, numberOf, withWords, type Values } from "./names";
import { MOST, type Roll } from "./schema";

/** So many dice that are alike. */
export interface Handful {
  count: number;
  sides: number | "fate" | "d66" | "d666";
  explodes: boolean;
  /** -1 for dice that are taken away. */
  sign: number;
}

export interface Pool {
  handfuls: Handful[];
  modifier: number;
  read: Roll["read"];
  keep: number;
  /** What one face adds. */
  worth: (face: number) => number;
}

const upTo = (sides: number) => Array.from({ length: sides }, (_, index) => index + 1);
const withDigit = (faces: number[]) => faces.flatMap((face) => upTo(6).map((digit) => 10 * face + digit));

export function facesOf(sides: Handful["sides"]): number[] {
  if (typeof sides === "number") return upTo(sides);
  if (sides === "fate") return [-1, 0, 1];
  return sides === "d66" ? withDigit(upTo(6)) : withDigit(withDigit(upTo(6)));
}

export const sizeOf = (sides: Handful["sides"]) =>
  typeof sides === "number" ? sides : { fate: 3, d66: 36, d666: 216 }[sides];

export function handfulOf({ count, sides, explodes }: DiceTerm, lookup: Lookup, sign = 1): Handful {
  const size = typeof sides === "string" ? sides : evaluate(sides, lookup);
  const many = Math.max(0, evaluate(count, lookup));
  if (many > MOST.dice) refuse("builder.formula.tooManyDice", { limit: MOST.dice });
  if (typeof size === "number" && size < 1) refuse("builder.formula.noSides");
  if (typeof size === "number" && size > MOST.sides) refuse("builder.formula.tooManySides", { limit: MOST.sides });
  if (explodes && (typeof size !== "number" || size < 2)) refuse("builder.formula.cannotExplode");
  return { count: many, sides: size, explodes, sign };
}

export const diceCount = ({ handfuls }: Pool) => handfuls.reduce((all, { count }) => all + count, 0);

/** Undefined for a roll that has no dice, and only does its steps. */
export function poolOf(roll: Roll, values: Values): Pool | undefined {
  const { dice, read, keep, counts } = roll.exceptions.find(({ when }) => holds(values, when)) ?? roll;
  if (!dice.trim()) return undefined;
  const pool: Pool = {
    handfuls: [],
    modifier: 0,
    read,
    keep: read === "highest" || read === "lowest" ? Math.max(0, numberOf(values, keep, 1)) : Infinity,
    worth: read === "count" ? (face) => numberOf(withWords(values, { face }), counts, 1) : (face) => face,
  };
  for (const { term, sign } of termsOf(formulaIn(values.definition, dice))) {
    if (term.kind === "dice") pool.handfuls.push(handfulOf(term, values.lookup, sign));
    else pool.modifier += sign * evaluate(term, values.lookup);
  }
  return diceCount(pool) > MOST.dice ? refuse("builder.formula.tooManyDice", { limit: MOST.dice }) : pool;
}

/** What one die came to, and the face that it first showed. */
export interface Fallen {
  value: number;
  face: number;
}

/** The dice that are kept come first. */
export const bestFirst = (read: Pool["read"]) => (a: Fallen, b: Fallen) =>
  (a.value - b.value || a.face - b.face) * (read === "lowest" ? 1 : -1);

/** Such as "2d6 + 1". */
export function poolText({ handfuls, modifier }: Pool): string {
  const terms = handfuls.map(({ count, sides, explodes, sign }) => {
    const die =
      typeof sides === "number"
        ? sides === 66 || sides === 666
          ? `d(${sides})`
          : `d${sides}`
        : sides === "fate"
          ? "dF"
          : sides;
    return { sign, text: `${count === 1 ? "" : count}${die}${explodes ? "!" : ""}` };
  });
  if (modifier !== 0 || terms.length === 0) terms.push({ sign: Math.sign(modifier), text: String(Math.abs(modifier)) });
  return terms
    .map(({ sign, text }) => `${sign < 0 ? "−" : "+"} ${text}`)
    .join(" ")
    .replace(/^\+ /, "");
}
