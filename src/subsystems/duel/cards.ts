import { playingCardView, rankIndex, tarotView } from "../../sdk/dice";
import { defenderOf, rankOf } from "./rules";
import { JACK, SURRENDER, type Duel, type Prize, type Seat } from "./state";

const PAGE = 11;

/** Red against black, as two players would split one pack. */
const PLAYING = { A: { hand: "hearts", stake: "diamonds" }, B: { hand: "clubs", stake: "spades" } } as const;

/** In a tarot suit the Page surrenders, and the Knight is the Jack. */
function faceOf(duel: Duel, seat: Seat, use: "hand" | "stake", rank: number) {
  if (duel.deck === "playing") return playingCardView(PLAYING[seat][use], rank);
  const tarotRank = rank === SURRENDER ? PAGE : rank >= JACK ? rank + 1 : rank;
  return tarotView(`${duel[seat].suits[use]}-${tarotRank}`, rank === SURRENDER ? rankIndex(rank) : rank);
}

export function handCard(duel: Duel, seat: Seat, rank: number) {
  return faceOf(duel, seat, "hand", rank);
}

export function prizeCard(duel: Duel, prize: Prize) {
  return faceOf(duel, defenderOf(prize), "stake", rankOf(prize));
}
