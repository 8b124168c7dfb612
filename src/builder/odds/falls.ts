// Every way in which a pool can fall, counted and never sampled.
import { bestFirst, diceCount, facesOf, sizeOf, type Fallen, type Handful, type Pool } from "../definition/pool";
import type { specialsOf } from "../definition/rows";
import { alikeFalls } from "./alike";

type Specials = ReturnType<typeof specialsOf>;

export interface Falls {
  /** `matches` counts each special's faces, as far as that special needs. */
  all: { total: number; matches: number[]; ways: bigint }[];
  outOf: bigint;
}

/** In steps of counting. It keeps a card within a few frames. */
const BUDGET = 600_000;
/** Faces to be looked at, or totals to be kept, for all rollers together. */
const MOST_VALUES = 30_000;
const DEEPEST_EXPLOSION = 60;

/** A crowd shares what a party of four may take. */
const budgetFor = (rollers: number) => BUDGET / Math.max(1, rollers / 4);

interface Side extends Fallen {
  ways: bigint;
  /** 1 for each special whose face it is. */
  marks: number[];
}

/** One die. One that explodes is followed until it is worth `enough`, past which nothing changes. */
function sidesOf({ sides, explodes, sign }: Handful, { worth }: Pool, specials: Specials, enough: number) {
  const faces = facesOf(sides);
  const side = (value: number, face: number, ways: bigint): Side => ({
    value: sign * value,
    face,
    ways,
    marks: specials.map(({ fits }) => Number(fits(face))),
  });
  const size = BigInt(faces.length);
  if (!explodes) return { sides: faces.map((face) => side(worth(face), face, 1n)), outOf: size };
  const top = faces.length;
  const depth = Math.max(1, Math.ceil(enough / worth(top)));
  if (sign < 0 || worth(top) < 1 || !(depth <= DEEPEST_EXPLOSION) || depth * top > BUDGET / 50) return undefined;
  const all = Array.from({ length: depth }, (_, tops) =>
    faces
      .slice(0, -1)
      .map((face) => side(tops * worth(top) + worth(face), tops ? top : face, size ** BigInt(depth - tops - 1))),
  );
  return { sides: [...all.flat(), side(depth * worth(top), top, 1n)], outOf: size ** BigInt(depth) };
}

type Die = NonNullable<ReturnType<typeof sidesOf>> & { count: number };

const counted = (matches: readonly number[], specials: Specials, more: (index: number) => number) =>
  matches.map((each, index) => Math.min(specials[index]?.special.atLeast ?? 0, each + more(index)));

/** Neighbouring values that are alike in all else, which a running sum then adds in one pass. */
function runsOf(sides: readonly Side[]) {
  const merged = new Map<string, Side>();
  for (const side of sides) {
    const key = `${side.marks.join()} ${side.value}`;
    merged.set(key, { ...side, ways: side.ways + (merged.get(key)?.ways ?? 0n) });
  }
  const runs: (Side & { length: number })[] = [];
  for (const side of [...merged.values()].sort((a, b) => a.value - b.value)) {
    const run = runs.at(-1);
    if (
      run &&
      run.value + run.length === side.value &&
      run.ways === side.ways &&
      run.marks.join() === side.marks.join()
    )
      run.length++;
    else runs.push({ ...side, length: 1 });
  }
  return runs;
}

/** Where every die is kept. Totals from `ceiling` up are counted as one. */
function summed(dice: readonly Die[], specials: Specials, rollers: number, ceiling: number): Falls["all"] | undefined {
  const lowOf = (sides: readonly Side[]) => sides.reduce((low, { value }) => Math.min(low, value), Infinity);
  const least = dice.reduce((all, { sides, count }) => all + count * lowOf(sides), 0);
  const top = Math.max(0, Math.ceil(ceiling - least));
  let [width, work] = [1, 0];
  let states = new Map([["", { matches: specials.map(() => 0), ways: [1n] }]]);
  for (const { sides, count } of dice) {
    const runs = runsOf(sides);
    const low = lowOf(sides);
    const spread = Math.max(...runs.map(({ value, length }) => value + length - 1)) - low;
    for (let die = 0; die < count; die++) {
      width = Math.min(width + spread, top + 1);
      if ((work += states.size * runs.length * width) > budgetFor(rollers) || width * rollers > MOST_VALUES)
        return undefined;
      const next: typeof states = new Map();
      for (const state of states.values()) {
        const whole = state.ways.reduce((all, each) => all + each);
        for (const { value, length, ways, marks } of runs) {
          const matches = counted(state.matches, specials, (index) => marks[index] ?? 0);
          const into = next.get(matches.join()) ?? { matches, ways: Array<bigint>(width).fill(0n) };
          next.set(matches.join(), into);
          const [shift, end] = [value - low, state.ways.length + length - 1];
          let [window, below] = [0n, 0n];
          for (let at = 0; at < end && at + shift < top; at++) {
            window += state.ways[at] ?? 0n;
            if (at >= length) window -= state.ways[at - length] ?? 0n;
            into.ways[at + shift] = (into.ways[at + shift] ?? 0n) + (ways === 1n ? window : window * ways);
            if (width > top) below += window;
          }
          if (width > top) into.ways[top] = (into.ways[top] ?? 0n) + (whole * BigInt(length) - below) * ways;
        }
      }
      states = next;
    }
  }
  return [...states.values()].flatMap(({ matches, ways }) =>
    ways.flatMap((each, at) => (each === 0n ? [] : { total: least + at, matches, ways: each })),
  );
}

/** Where only the best are kept: goes through the values, best first, and says how many dice show each. */
function kept(dice: readonly Die[], pool: Pool, specials: Specials, rollers: number): Falls["all"] | undefined {
  const order = dice.flatMap(({ sides }, die) => sides.map((side) => ({ ...side, die }))).sort(bestFirst(pool.read));
  const lastMarked = order.findLastIndex(({ marks }) =>
    marks.some((mark, index) => mark && !specials[index]?.special.isKeptOnly),
  );
  const unseen = dice.map(({ outOf }) => outOf);
  const spare = diceCount(pool) - pool.keep;
  const done = new Map<string, Falls["all"][number]>();
  let states = [{ left: dice.map(({ count }) => count), total: 0, matches: specials.map(() => 0), ways: 1n }];
  let work = 0;
  for (const [index, { die, value, ways, marks }] of order.entries()) {
    unseen[die] = (unseen[die] ?? 0n) - ways;
    const next = new Map<string, (typeof states)[number]>();
    for (const state of states) {
      const [own, all] = [state.left[die] ?? 0, state.left.reduce((a, b) => a + b)];
      // Each of these steps costs about as much as ten of a sum's.
      if ((work += 10 * (own + 1)) > 2 * budgetFor(rollers)) return undefined;
      let untold = state.ways * ((unseen[die] ?? 0n) + ways) ** BigInt(own);
      for (
        let many = 0, weight = state.ways;
        many <= own;
        weight = (weight * ways * BigInt(own - many)) / BigInt(++many)
      ) {
        if (unseen[die] === 0n && many < own) continue;
        const taken = Math.max(0, Math.min(many, all - spare));
        const left = state.left.with(die, own - many);
        const total = state.total + taken * value;
        const matches = counted(
          state.matches,
          specials,
          (at) => (marks[at] ?? 0) * (specials[at]?.special.isKeptOnly ? taken : many),
        );
        const key = `${total} ${matches.join()}`;
        if (all - many <= spare && index >= lastMarked) {
          // Past the last mark, any more dice of this value are dropped and change nothing.
          const isLast = index > lastMarked;
          const rest = left.reduce(
            (product, count, at) => (isLast && at === die ? product : product * (unseen[at] ?? 0n) ** BigInt(count)),
            isLast ? untold : weight,
          );
          done.set(key, { total, matches, ways: rest + (done.get(key)?.ways ?? 0n) });
          if (isLast) break;
        } else {
          untold -= weight * (unseen[die] ?? 0n) ** BigInt(own - many);
          const place = `${key} ${left.join()}`;
          next.set(place, { left, total, matches, ways: weight + (next.get(place)?.ways ?? 0n) });
        }
      }
    }
    states = [...next.values()];
  }
  return [...done.values()];
}

/** Undefined where that is out of reach. Totals from `ceiling` up may be given as any that is as high. */
export function fallsOf(pool: Pool, specials: Specials, ceiling: number, rollers = 1): Falls | undefined {
  const handfuls = pool.handfuls.filter(({ count }) => count > 0);
  const faces = handfuls.reduce((all, { sides }) => all + sizeOf(sides), 0);
  if (faces * (1 + specials.length) * rollers > MOST_VALUES) return undefined;
  const worst = ({ sides, sign, count }: Handful) =>
    count * facesOf(sides).reduce((least, face) => Math.min(least, sign * pool.worth(face)), 0);
  const top = handfuls.some(({ explodes }) => explodes) ? ceiling - pool.modifier : Infinity;
  const enough = handfuls.reduce((all, each) => all - worst(each), top);
  const dice = handfuls.flatMap((each) => {
    const die = sidesOf(each, pool, specials, enough);
    return die ? { ...die, count: each.count } : [];
  });
  if (dice.length < handfuls.length) return undefined;
  const all = specials.some(({ readsAlike }) => readsAlike)
    ? alikeFalls(pool, specials, 2 * BUDGET)
    : pool.keep >= diceCount(pool)
      ? summed(dice, specials, rollers, top)
      : kept(dice, pool, specials, rollers);
  return (
    all && {
      all: all.map((each) => ({ ...each, total: each.total + pool.modifier })),
      outOf: dice.reduce((product, { outOf, count }) => product * outOf ** BigInt(count), 1n),
    }
  );
}
