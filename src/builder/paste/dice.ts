// A table's dice: those that its heading names, or else those that fit its rows.
import { facesOf } from "../definition/pool";
import { highEnd, lowEnd, type Range } from "../definition/rows";
import { MOST } from "../definition/schema";

export const DICE = /(?<![\p{L}\p{N}])(\d{0,2})[dw](\d{1,4}|%|F)(?:\s*([+−-])\s*(\d{1,3})(?![d\d]))?(?![\p{L}\p{N}])/iu;
const TWO_KINDS = /(?<![\p{L}\p{N}])(\d{0,2})[dw](\d{1,3}) ?\+ ?(\d{0,2})[dw](\d{1,3})(?![\p{L}\p{N}])/iu;
export const DICE_WORDS = /^(?:roll(?: an?)?|die|dice|#|no\.?|result|total)$/i;

/** Those of a heading, with the least and the most that they show. */
export function diceIn(text: string) {
  const [, many, size, sign, more = "0"] = DICE.exec(text) ?? [];
  const [, ...pair] = TWO_KINDS.exec(text) ?? [];
  if (pair.length > 0) {
    const [a = 1, aSides = 1, b = 1, bSides = 1] = pair.map((each) => Number(each || 1));
    return { text: `${a}d${aSides} + ${b}d${bSides}`, least: a + b, most: a * aSides + b * bSides, digits: undefined };
  }
  if (!size) return undefined;
  const [count, bonus] = [Number(many || 1), Number(more) * (sign === "+" ? 1 : -1)];
  const digits = count === 1 && (size === "66" || size === "666") ? (`d${size}` as const) : undefined;
  const sides = /f/i.test(size) ? "fate" : size === "%" || size === "00" ? 100 : Number(size);
  const faces = facesOf(digits ?? sides);
  const [least, most] = [count * (faces[0] ?? 1) + bonus, count * (faces.at(-1) ?? 1) + bonus];
  const plain = digits ?? `${count}d${sides === "fate" ? "F" : sides}`;
  return { text: bonus ? `${plain} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : plain, least, most, digits };
}

export type Dice = ReturnType<typeof diceIn>;

export function withoutDice(text: string): string {
  const rest = text
    .slice(0, MOST.formula)
    .replace(TWO_KINDS, "d6")
    .replace(new RegExp(String.raw`\(?(?:roll(?: an?)? )?${DICE.source}\)?`, "giu"), " ")
    .replace(/^[\s:,–—-]+|[\s:,–—-]+$/g, "")
    .replace(/\s+/g, " ");
  return DICE_WORDS.test(rest) ? "" : rest;
}

export function guessed(rows: readonly Range[]): string {
  const [first = { from: 1, to: 1 }, last = first] = [rows[0], rows.at(-1)];
  const ends = rows.flatMap(({ from, to }) => [from, to]).filter((each) => each !== null);
  for (const [die, pattern] of [
    ["d66", /^[1-6]{2}$/],
    ["d666", /^[1-6]{3}$/],
  ] as const)
    if (ends.every((each) => pattern.test(String(each))) && Math.max(...ends) > 1.5 * Math.min(...ends)) return die;
  const [least, most] = [first.from, last.to];
  if (least === null || most === null) {
    const fits = (low: number, high: number) =>
      (least === null ? low <= highEnd(first) : low === least) &&
      (most === null ? high >= lowEnd(last) : high === most);
    const usual = [
      [1, 6],
      [2, 6],
      [1, 20],
      [3, 6],
      [1, 100],
    ] as const;
    const [count, sides] = usual.find(([many, size]) => fits(many, many * size)) ?? [1, Math.max(2, ...ends)];
    return `${count}d${sides}`;
  }
  if (least > 1 && least <= 10 && [4, 6, 8, 10, 12, 20].includes(most / least)) return `${least}d${most / least}`;
  const sides = most - least + 1;
  const die = sides === 66 || sides === 666 ? `1d(${sides})` : `1d${sides}`;
  return least === 1 ? die : `${die} ${least < 1 ? "-" : "+"} ${Math.abs(least - 1)}`;
}
