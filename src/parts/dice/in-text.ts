import type { Dice } from "../../engine/world";
import { sum } from "../forms/tally";

/** "2d4+1 wolves", but neither the "d6" of a longer word nor the range in "1d6-10 feet". */
const DICE =
  /(?<![\p{L}\p{N}])([1-9]\d?|100)?d(1000|[1-9]\d{0,2})(?:\s?([+−-])\s?(\d{1,4})(?![\dd]))?(?:\s?[×x*]\s?(\d{1,6})(?![\dd]))?(?![\p{L}\p{N}])/giu;

/** The text with each of its dice rolled, and its total in their place. */
export async function withDiceRolled(dice: Pick<Dice, "roll">, text: string): Promise<string> {
  const totals: number[] = [];
  for (const [, count = "1", faces, sign, bonus = "0", times = "1"] of text.matchAll(DICE)) {
    const rolled = sum(await dice.roll(Number(count), Number(faces)));
    totals.push((rolled + (sign === "+" ? 1 : -1) * Number(bonus)) * Number(times));
  }
  return text.replace(DICE, () => String(totals.shift()));
}
