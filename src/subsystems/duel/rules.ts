import type { Dice } from "../../sdk";
import {
  INJURY_ROWS,
  JACK,
  KING,
  QUEEN,
  SEATS,
  SURRENDER,
  type Duel,
  type Duellist,
  type Prize,
  type Seat,
} from "./state";

type Bids = Record<Seat, number>;

export function opponentOf(seat: Seat): Seat {
  return seat === "A" ? "B" : "A";
}

export function defenderOf(prize: Prize): Seat {
  return prize.startsWith("A") ? "A" : "B";
}

export function rankOf(prize: Prize): number {
  return Number(prize.slice(1));
}

export function isLethal(duel: Duel, prize: Prize): boolean {
  return duel[defenderOf(prize)].stakes.rows[rankOf(prize) - 1]?.lethal ?? false;
}

/** How many more prizes it turns over. */
export function extraPrizes(prize: Prize): number {
  return { [QUEEN]: 1, [KING]: 2 }[rankOf(prize)] ?? 0;
}

/** What the next prize would be drawn from. */
export function drawable({ prizes, reshuffle }: Duel): Prize[] {
  return prizes.length > 0 ? prizes : reshuffle;
}

export async function turnPrize(duel: Duel, dice: Dice): Promise<Prize | null> {
  if (duel.prizes.length === 0) duel.prizes = duel.reshuffle.splice(0);
  if (duel.prizes.length === 0) return null;
  const prize = await dice.pick(duel.prizes);
  duel.prizes = duel.prizes.filter((each) => each !== prize);
  return prize;
}

export async function beginRound(duel: Duel, dice: Dice): Promise<void> {
  duel.round += 1;
  duel.last = null;
  duel.prize = await turnPrize(duel, dice);
}

function isDefended(prize: Prize, bids: Bids): boolean {
  return bids[defenderOf(prize)] > bids[opponentOf(defenderOf(prize))];
}

/** Who suffers a prize: nobody if it was defended, and both on a tie. */
export function victimsOf(prize: Prize, bids: Bids): readonly Seat[] {
  if (rankOf(prize) > INJURY_ROWS || isDefended(prize, bids)) return [];
  return bids.A === bids.B ? SEATS : [defenderOf(prize)];
}

const without = (ranks: readonly number[], rank: number) => ranks.filter((each) => each !== rank);
const including = (ranks: readonly number[], rank: number) => [...ranks, rank].sort((a, b) => a - b);

function takeBack(duellist: Duellist, isHigher: boolean): number | undefined {
  const rank = duellist.played.at(isHigher ? -1 : 0);
  if (rank !== undefined)
    Object.assign(duellist, { played: without(duellist.played, rank), hand: including(duellist.hand, rank) });
  return rank;
}

/** Hands come back once they are empty, and a duel with no cards or no prizes left is spent. */
export function closeRound(duel: Duel): void {
  const isExhausted = SEATS.every((seat) => duel[seat].hand.length === 0);
  if (isExhausted) {
    for (const seat of SEATS) Object.assign(duel[seat], { hand: duel[seat].played.slice(0, -1), played: [] });
    duel.prizes.push(...duel.reshuffle.splice(0));
    if (duel.last) duel.last.handsCameBack = true;
  }
  if (drawable(duel).length === 0 || SEATS.some((seat) => duel[seat].hand.length === 0)) duel.ending = "spent";
}

/** A prize that was turned and not settled goes back. */
export function voidRound(duel: Duel, ending: Duel["ending"]): void {
  if (duel.prize) duel.prizes.push(duel.prize);
  Object.assign(duel, { prize: null, ending });
}

export async function settleRound(duel: Duel, prize: Prize, bids: Bids, dice: Dice): Promise<void> {
  const last: Duel["last"] = (duel.last = { bids, turned: [], regained: [], handsCameBack: false });
  if (SEATS.some((seat) => bids[seat] === SURRENDER)) return voidRound(duel, "surrender");
  for (const seat of SEATS) {
    Object.assign(duel[seat], {
      hand: without(duel[seat].hand, bids[seat]),
      played: including(duel[seat].played, bids[seat]),
    });
  }
  duel.prize = null;

  last.turned.push(prize);
  // The list grows as Queens and Kings turn more over.
  for (const turned of last.turned) {
    for (let extra = 0; extra < extraPrizes(turned); extra++) {
      const next = await turnPrize(duel, dice);
      if (next) last.turned.push(next);
    }
    for (const seat of rankOf(turned) === JACK ? SEATS : []) {
      const rank = takeBack(duel[seat], bids[seat] > bids[opponentOf(seat)]);
      if (rank !== undefined) last.regained.push({ seat, rank });
    }
    for (const seat of victimsOf(turned, bids)) {
      duel.injuries[`${seat}-${turned}`] = { seat, prize: turned, round: duel.round, detail: "", byGm: false };
    }
  }

  duel.reshuffle.push(...last.turned.filter((turned) => isDefended(turned, bids)));
  if (last.turned.some((turned) => isLethal(duel, turned) && victimsOf(turned, bids).length > 0))
    duel.ending = "lethal";
  else closeRound(duel);
}
