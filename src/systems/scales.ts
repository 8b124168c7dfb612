/** The fighter's second level in the old games, whose rule it is that a gold piece gives 1 XP. */
const SECOND_LEVEL_IN_GOLD = 2000;

/** For a system that counts XP in a way of its own, by what it asks between the first level and the second. */
export function xpPerGold(secondLevel: number): number {
  return secondLevel / SECOND_LEVEL_IN_GOLD;
}

/** "3d8+1" and "3+1" are three dice, and "1d8/2" and "1/2" half of one. */
export function hitDiceIn(text: string): number | undefined {
  if (/^\s*(½|0?\.5)/.test(text)) return 0.5;
  const [whole, count, divisor] = /^\s*(\d+|(?=d\d))(?:d\d+)?\s*(?:\/\s*([1-9]\d*))?/i.exec(text) ?? [];
  return whole === undefined ? undefined : Number(count || 1) / Number(divisor ?? 1) || undefined;
}
