import type { Dice } from "../../sdk";
import { sum } from "../../sdk/forms";
import { defenderOf, drawable, extraPrizes, isLethal, opponentOf, rankOf } from "./rules";
import { JACK, type Duel, type Prize, type Seat } from "./state";

const LETHAL_WORTH = 1000;
const JACK_WORTH = 6;
/** How far from the card that a prize deserves the bid may stray. */
const STRAYING = [-2, -1, -1, 0, 0, 1];

/** What winning the bid is worth. Staying whole matters a little more than hurting the other. */
function worthOf(duel: Duel, seat: Seat, prize: Prize): number {
  const rank = rankOf(prize);
  const plain = (each: Prize) =>
    (isLethal(duel, each) ? LETHAL_WORTH : Math.min(rankOf(each), JACK)) * (defenderOf(each) === seat ? 1.5 : 1);
  if (extraPrizes(prize) === 0) return rank === JACK ? JACK_WORTH : plain(prize);
  const unseen = drawable(duel).filter((each) => each !== prize);
  return (extraPrizes(prize) * sum(unseen.map(plain))) / Math.max(1, unseen.length);
}

/**
 * The automatic opponent's bid. It is given the public state alone, before any sealed bid is looked at.
 * It ranks the prize among those to come, and bids about as high in its hand.
 */
export async function chooseBid(duel: Duel, seat: Seat, prize: Prize, dice: Dice): Promise<number> {
  const { hand } = duel[seat];
  const worth = worthOf(duel, seat, prize);
  const toCome = drawable(duel).map((each) => worthOf(duel, seat, each));
  const outranked = toCome.filter((other) => other <= worth).length / Math.max(1, toCome.length);
  // No card need be higher than the first that beats anything the other still holds.
  const sure = hand.findIndex((rank) => rank > Math.max(...duel[opponentOf(seat)].hand));
  const top = sure < 0 ? hand.length - 1 : sure;
  const isGrave = worth >= LETHAL_WORTH / 20;
  const wanted = isLethal(duel, prize)
    ? top
    : Math.round(outranked * top) + (isGrave ? await dice.pick([-1, 0, 0]) : (await dice.pick(STRAYING)) - 1);
  return hand[Math.min(Math.max(wanted, 0), top)] ?? Math.min(...hand);
}
