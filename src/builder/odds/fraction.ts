// Exact chances. Thirty dice have more ways to fall than a plain number can count.

export interface Fraction {
  ways: bigint;
  outOf: bigint;
}

export const NEVER: Fraction = { ways: 0n, outOf: 1n };
export const CERTAIN: Fraction = { ways: 1n, outOf: 1n };

export function fraction(ways: bigint, outOf: bigint): Fraction {
  let [a, b] = [ways, outOf];
  while (b > 0n) [a, b] = [b, a % b];
  return { ways: ways / a, outOf: outOf / a };
}

export const plus = (a: Fraction, b: Fraction) => fraction(a.ways * b.outOf + b.ways * a.outOf, a.outOf * b.outOf);
export const times = (a: Fraction, b: Fraction) => fraction(a.ways * b.ways, a.outOf * b.outOf);
export const over = (a: Fraction, b: Fraction) => fraction(a.ways * b.outOf, a.outOf * b.ways);
export const otherwise = ({ ways, outOf }: Fraction): Fraction => ({ ways: outOf - ways, outOf });

/** As it is stored and shown. Only the impossible is 0, and only the certain 100. */
export function shownChance({ ways, outOf }: Fraction) {
  const rounded = Number((20_000n * ways + outOf) / (2n * outOf));
  const hundredths = ways === 0n || ways === outOf ? rounded : Math.min(9999, Math.max(1, rounded));
  const isShort = outOf > 1n && outOf < 100_000n;
  return { percent: hundredths / 100, fraction: isShort ? `${ways}/${outOf}` : "" };
}
