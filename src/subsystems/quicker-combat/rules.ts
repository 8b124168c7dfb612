import { sum } from "../../sdk/forms";

export interface Rolled {
  rolls: number[];
  /** Doing something else, and so adding nothing to the attack. */
  isBusy: boolean;
}

export const attackOf = ({ rolls, isBusy }: Rolled) => (isBusy ? 0 : (rolls[0] ?? 0));
export const defenceOf = ({ rolls }: Rolled) => Math.max(...rolls);

/** Which attack, counting from the best, speaks for each side. */
export const rankFor = (partySize: number) => Math.ceil(partySize / 2);

/** Whose attack counts: the one at that rank or, if there are too few, the lowest. */
export function spokesman<R extends Rolled>(side: readonly R[], rank: number): R | undefined {
  const sorted = side.toSorted((a, b) => attackOf(b) - attackOf(a));
  return sorted[rank - 1] ?? sorted.at(-1);
}

/** `extra` is the lowest foe's further roll, which counts only if the foes are too few. */
export function groupAttacks(party: readonly Rolled[], foes: readonly Rolled[], extra: number | null) {
  const rank = rankFor(party.length);
  const [ours = 0, theirs = 0] = [party, foes].map((side) =>
    attackOf(spokesman(side, rank) ?? { rolls: [], isBusy: true }),
  );
  return { party: ours, foes: foes.length < rank && extra !== null ? Math.min(theirs, extra) : theirs };
}

export const falls = (rolled: Rolled, groupAttack: number) => defenceOf(rolled) < groupAttack;

/** A roll's totals, each with its chance. */
export type Spread = readonly (readonly [total: number, likelihood: number])[];

const chanceOf = (spread: Spread, holds: (total: number) => boolean) =>
  sum(spread.map(([total, p]) => (holds(total) ? p : 0)));

function chanceThatFoesBeat(foes: readonly Spread[], rank: number, defence: number): number {
  const above = foes.map((foe) => chanceOf(foe, (total) => total > defence));
  if (foes.length >= rank) {
    const counts = above.reduce(
      (ways, p) => [...ways, 0].map((q, count) => q * (1 - p) + (ways[count - 1] ?? 0) * p),
      [1],
    );
    return sum(counts.slice(rank));
  }
  // By who is lowest, the last of equals, and whether their second roll beats it too.
  const asLowest = (foe: Spread, at: number) =>
    foe.map(([total, p]) => {
      const others = foes.map((other, index) =>
        index === at ? 1 : chanceOf(other, (theirs) => theirs > total || (theirs === total && index < at)),
      );
      return total > defence ? others.reduce((chance, each) => chance * each, p) : 0;
    });
  return sum(foes.map((foe, at) => sum(asLowest(foe, at)) * (above[at] ?? 0)));
}

/** The chance that one of the party falls this round. */
export function chanceToFall(own: Spread, foes: readonly Spread[], rank: number): number {
  const asBest = (total: number) =>
    chanceOf(own, (each) => each <= total) ** 2 - chanceOf(own, (each) => each < total) ** 2;
  return sum(own.map(([total]) => asBest(total) * chanceThatFoesBeat(foes, rank, total)));
}
