// The exact chance of each result of a roll.
import { numberOf, type Values } from "../definition/names";
import { poolOf } from "../definition/pool";
import { byRange, ceilingOf, rowFor, specialsOf } from "../definition/rows";
import type { Roll, Row, Special } from "../definition/schema";
import { fallsOf } from "./falls";
import { fraction, type Fraction } from "./fraction";

/** One way in which a roll can come out. */
export interface Case {
  /** What its rows are read by. */
  reading: number;
  row: Row | undefined;
  met: Special[];
  /** Of an opposed roll: the one roller who leads. */
  leader?: number;
  ways: bigint;
}

export interface Cases {
  all: Case[];
  outOf: bigint;
}

/** Pairs of rollers' results that an opposed roll may go through. */
const MOST_PAIRS = 150_000;

interface Margins {
  all: { reading: number; met: Special[]; ways: bigint }[];
  outOf: bigint;
}

function marginsOf(roll: Roll, values: Values, ceiling: number, rollers: number): Margins | undefined {
  const [pool, target] = [poolOf(roll, values), numberOf(values, roll.against, 0)];
  const specials = roll.rollers === "each" ? specialsOf(roll, values) : [];
  const falls = pool && fallsOf(pool, specials, ceiling + target, rollers);
  return (
    falls && {
      outOf: falls.outOf,
      all: falls.all.map(({ total, matches, ways }) => ({
        reading: total - target,
        met: specials.flatMap(({ special }, index) => (matches[index] === special.atLeast ? special : [])),
        ways,
      })),
    }
  );
}

/** For each of these readings, in order: the ways to get it or an earlier one. */
function cumulative({ all }: Margins, readings: readonly number[]): bigint[] {
  const ways = new Map(all.map((each) => [each.reading, each.ways]));
  let sum = 0n;
  return readings.map((reading) => (sum += ways.get(reading) ?? 0n));
}

/** The ways for the last of these readings that any of them gets to be each one. */
function furthest(rollers: readonly Margins[], readings: readonly number[]) {
  const sums = rollers.map((each) => cumulative(each, readings));
  const upTo = readings.map((_, at) => sums.reduce((product, each) => product * (each[at] ?? 0n), 1n));
  return readings.map((reading, at) => ({ reading, ways: (upTo[at] ?? 0n) - (upTo[at - 1] ?? 0n) }));
}

function passing(rollers: readonly Margins[], needed: number) {
  const byPasses = rollers.reduce(
    (before, { all, outOf }) => {
      const passes = all.reduce((sum, { reading, ways }) => (reading >= 0 ? sum + ways : sum), 0n);
      return [...before, 0n].map((ways, count) => ways * (outOf - passes) + (before[count - 1] ?? 0n) * passes);
    },
    [1n],
  );
  return byPasses.map((ways, count) => ({ reading: count - needed, ways }));
}

function leading(rollers: readonly Margins[], readings: readonly number[], outOf: bigint) {
  if (rollers.length < 2 || rollers.length * readings.length ** 2 > MOST_PAIRS) return undefined;
  const leads = rollers.flatMap((own, leader) => {
    const byLead = new Map<number, bigint>();
    for (const next of furthest(rollers.toSpliced(leader, 1), readings))
      for (const { reading, ways } of own.all)
        if (reading > next.reading)
          byLead.set(reading - next.reading, (byLead.get(reading - next.reading) ?? 0n) + ways * next.ways);
    return [...byLead].map(([reading, ways]) => ({ reading, ways, leader }));
  });
  return [...leads, { reading: 0, ways: leads.reduce((rest, { ways }) => rest - ways, outOf) }];
}

/** Undefined where that is out of reach. `rollers` has one for a roll that each makes alone. */
export function casesOf(roll: Roll, rollers: readonly Values[]): Cases | undefined {
  const rows = byRange(roll.rows);
  // A lead depends on how far dice explode.
  const ceiling = roll.rollers === "opposed" ? Infinity : roll.rollers === "passes" ? 0 : ceilingOf(rows);
  const margins = rollers.flatMap((values) => marginsOf(roll, values, ceiling, rollers.length) ?? []);
  const [first, own] = [rollers[0], margins[0]];
  if (!first || !own || margins.length < rollers.length) return undefined;
  const outOf = margins.reduce((product, each) => product * each.outOf, 1n);
  const readings = () =>
    [...new Set(margins.flatMap(({ all }) => all.map(({ reading }) => reading)))].sort((a, b) => a - b);
  const all: (Omit<Case, "row" | "met"> & { met?: Special[] })[] | undefined = {
    each: () => own.all,
    best: () => furthest(margins, readings()),
    worst: () => furthest(margins, readings().reverse()),
    passes: () => passing(margins, numberOf(first, roll.needed, 0)),
    opposed: () => leading(margins, readings(), outOf),
  }[roll.rollers]();
  return (
    all && {
      outOf,
      all: all.flatMap(({ met = [], ...each }) =>
        each.ways === 0n ? [] : { ...each, met, row: rowFor(rows, each.reading, met) },
      ),
    }
  );
}

export function chanceOf({ all, outOf }: Cases, holds: (each: Case) => boolean): Fraction {
  return fraction(
    all.reduce((sum, each) => (holds(each) ? sum + each.ways : sum), 0n),
    outOf,
  );
}

/** In one pass, since a table may have a thousand rows. */
export function chancesByRow({ all, outOf }: Cases): (row: Row | undefined) => Fraction {
  const ways = new Map<Row | undefined, bigint>();
  for (const each of all) ways.set(each.row, (ways.get(each.row) ?? 0n) + each.ways);
  return (row) => fraction(ways.get(row) ?? 0n, outOf);
}
