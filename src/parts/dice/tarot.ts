import * as v from "valibot";
import { phrase, type Phrase, type Word } from "../../engine/phrase";

export const SUITS = ["cups", "pentacles", "swords", "wands"] as const;
export type Suit = (typeof SUITS)[number];

/** Minor Arcana rank from 1 (ace) to 14 (king), Major Arcana from 0 (the Fool) to 21. */
export type TarotCard = `${Suit | "major"}-${number}`;

export const TAROT: readonly TarotCard[] = [
  ...Array.from({ length: 22 }, (_, rank): TarotCard => `major-${rank}`),
  ...SUITS.flatMap((suit) => Array.from({ length: 14 }, (_, index): TarotCard => `${suit}-${index + 1}`)),
];

export const tarotSchema = v.picklist(TAROT);

export function rankOf(card: TarotCard): number {
  return Number(card.split("-")[1]);
}

/** Null for the Major Arcana. */
export function suitOf(card: TarotCard): Suit | null {
  return SUITS.find((suit) => card.startsWith(suit)) ?? null;
}

export function cardName(card: TarotCard): Phrase {
  const suit = suitOf(card);
  if (!suit) return phrase(`core.tarot.major.${rankOf(card)}`);
  return phrase("core.tarot.minor", {
    rank: phrase(`core.tarot.rank.${rankOf(card)}`),
    suit: phrase(`core.tarot.suit.${suit}`),
  });
}

/** For the `tarot` template. What a card is worth is its game's affair. */
export function tarotView(card: TarotCard, value: Word) {
  return { picture: `tarot/${card}`, name: cardName(card), value };
}
