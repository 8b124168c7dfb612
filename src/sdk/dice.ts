// Exact odds, cards and sealed choices.
export { chance, diceSum, evenly, oddsView, percentView, type Chance } from "../parts/dice/odds";
export { playingCardView, rankIndex } from "../parts/dice/playing-card";
export { sealedView } from "../parts/dice/sealed";
export {
  cardName,
  rankOf,
  suitOf,
  SUITS,
  TAROT,
  tarotSchema,
  tarotView,
  type Suit,
  type TarotCard,
} from "../parts/dice/tarot";
