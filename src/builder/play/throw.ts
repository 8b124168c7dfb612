// Throws a pool's dice and reads them.
import { sum } from "../../sdk/forms";
import { evaluate, diceIn, type Formula } from "../definition/formula";
import { formulaIn, type Values } from "../definition/names";
import { bestFirst, handfulOf, type Fallen, type Handful, type Pool } from "../definition/pool";
import type { ShownDie } from "./board";

export type Thrower = (count: number, sides: number) => Promise<number[]>;

/** A d2 gets this far once in 10³⁰ throws. */
const MOST_EXPLOSIONS = 100;

/** Each die's faces: one, and one more for each time that it exploded. */
async function facesOf({ count, sides, explodes }: Handful, thrower: Thrower): Promise<number[][]> {
  if (count === 0) return [];
  if (sides === "fate") return (await thrower(count, 3)).map((face) => [face - 2]);
  if (typeof sides === "string") {
    const width = sides.length - 1;
    const digits = await thrower(count * width, 6);
    return Array.from({ length: count }, (_, die) => [Number(digits.slice(die * width, (die + 1) * width).join(""))]);
  }
  const all = (await thrower(count, sides)).map((face) => [face]);
  for (let turn = 0; explodes && turn < MOST_EXPLOSIONS; turn++) {
    const again = all.filter((faces) => faces.at(-1) === sides);
    if (again.length === 0) break;
    for (const [index, face] of (await thrower(again.length, sides)).entries()) again[index]?.push(face);
  }
  return all;
}

export interface Fall {
  dice: (Fallen & { isKept: boolean })[];
  shown: ShownDie[];
  total: number;
}

export async function thrown(pool: Pool, thrower: Thrower): Promise<Fall> {
  const all: (Fallen & { handful: Handful; faces: number[] })[] = [];
  for (const handful of pool.handfuls)
    for (const faces of await facesOf(handful, thrower))
      all.push({ handful, faces, face: faces[0] ?? 0, value: handful.sign * sum(faces.map(pool.worth)) });
  const kept = all.toSorted(bestFirst(pool.read)).slice(0, pool.keep);
  const shown = all.flatMap((die) =>
    die.faces.flatMap((face, index): ShownDie[] => {
      const { sides, sign } = die.handful;
      const marks = {
        isDropped: !kept.includes(die) || undefined,
        isHit: (pool.read === "count" && pool.worth(face) > 0) || undefined,
        isExtra: index > 0 || undefined,
        isTakenAway: sign < 0 || undefined,
      };
      if (sides === "fate" || typeof sides === "number")
        return [{ sides: sides === "fate" ? 0 : sides, face, ...marks }];
      return [...String(face)].map((digit) => ({ sides: 6, face: Number(digit), ...marks }));
    }),
  );
  return {
    dice: all.map((die) => ({ face: die.face, value: die.value, isKept: kept.includes(die) })),
    shown,
    total: sum(kept.map(({ value }) => value)) + pool.modifier,
  };
}

/** A formula that may hold dice anywhere. */
export async function amountOf(
  { definition, lookup }: Values,
  text: string,
  blank: number,
  thrower: Thrower,
): Promise<number> {
  if (!text.trim()) return blank;
  const formula = formulaIn(definition, text);
  const rolled = new Map<Formula, number>();
  for (const dice of diceIn(formula)) rolled.set(dice, sum((await facesOf(handfulOf(dice, lookup), thrower)).flat()));
  return evaluate(formula, lookup, rolled);
}
