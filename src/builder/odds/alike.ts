// The ways in which a pool can fall, where it matters how many dice show the same face.
import { diceCount, facesOf, type Pool } from "../definition/pool";
import type { specialsOf } from "../definition/rows";
import type { Falls } from "./falls";

/** Goes through the faces, best first, and says how many of each handful show each. Undefined over the budget. */
export function alikeFalls(pool: Pool, specials: ReturnType<typeof specialsOf>, budget: number) {
  if (pool.handfuls.some(({ explodes }) => explodes)) return undefined;
  const own = pool.handfuls.map(({ sides }) => facesOf(sides).sort((a, b) => (pool.read === "lowest" ? a - b : b - a)));
  const faces = [...new Set(own.flat())].sort((a, b) => (pool.read === "lowest" ? a - b : b - a));
  const shown = own.map((each) => new Set(each));
  const spare = Math.max(0, diceCount(pool) - pool.keep);
  const start: Falls["all"][number] = { total: 0, matches: specials.map(() => 0), ways: 1n };
  let states = [{ ...start, left: pool.handfuls.map(({ count }) => count) }];
  let work = 0;
  for (const face of faces) {
    const worth = pool.worth(face);
    let partial = states.map((state) => ({ ...state, many: 0, kept: 0 }));
    for (const [index, { sign }] of pool.handfuls.entries()) {
      if (!shown[index]?.has(face)) continue;
      const next: typeof partial = [];
      for (const state of partial) {
        const [left, all] = [state.left[index] ?? 0, state.left.reduce((a, b) => a + b)];
        if ((work += 20 * (left + 1)) > budget) return undefined;
        for (let many = 0, ways = state.ways; many <= left; ways = (ways * BigInt(left - many)) / BigInt(++many)) {
          if (many < left && own[index]?.at(-1) === face) continue;
          const kept = Math.max(0, Math.min(many, all - spare));
          next.push({
            matches: state.matches,
            ways,
            left: state.left.with(index, left - many),
            total: state.total + kept * sign * worth,
            many: state.many + many,
            kept: state.kept + kept,
          });
        }
      }
      partial = next;
    }
    const merged = new Map<string, (typeof states)[number]>();
    for (const { left, total, ways, many, kept, matches: before } of partial) {
      const matches = specials.map(({ special, fits }, at) => {
        const alike = special.isKeptOnly ? kept : many;
        return Math.min(special.atLeast, (before[at] ?? 0) + (alike > 0 && fits(face, alike) ? alike : 0));
      });
      const key = `${total} ${matches.join()} ${left.join()}`;
      merged.set(key, { left, total, matches, ways: ways + (merged.get(key)?.ways ?? 0n) });
    }
    states = [...merged.values()];
  }
  return states.map(({ total, matches, ways }) => ({ total, matches, ways }));
}
