// Exact odds, cards and sealed choices.
export { withDiceRolled } from "../parts/dice/in-text";
export { chance, diceSum, evenly, oddsView, percentView, type Chance } from "../parts/dice/odds";
export { playingCardView, rankIndex } from "../parts/dice/playing-card";
export { ownChoices, sealedView } from "../parts/dice/sealed";
export {
  SUITS,
  TAROT,
  cardName,
  rankOf,
  suitOf,
  tarotSchema,
  tarotView,
  type Suit,
  type TarotCard,
} from "../parts/dice/tarot";
