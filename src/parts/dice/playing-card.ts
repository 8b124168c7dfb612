import { phrase } from "../../engine/phrase";

type PlayingSuit = "hearts" | "diamonds" | "clubs" | "spades";

const JOKER = 0;

/** Each with the selector that asks for the plain glyph, not an emoji. */
const PIPS: Record<PlayingSuit, string> = {
  hearts: "♥\uFE0E",
  diamonds: "♦\uFE0E",
  clubs: "♣\uFE0E",
  spades: "♠\uFE0E",
};
const FIGURE_ICONS: Record<number, string> = { 0: "flag", 11: "chess-knight", 12: "chess-queen", 13: "crown" };

/** Ranks run from 1 (ace) to 13 (king). */
export function rankIndex(rank: number) {
  return rank >= 2 && rank <= 10 ? rank : phrase(`core.playing.index.${rank}`);
}

/** For the `card-face` template, which also draws tarot cards. */
export function playingCardView(suit: PlayingSuit, rank: number) {
  const rankName = phrase(rank > 10 ? `core.playing.rank.${rank}` : `core.tarot.rank.${rank}`);
  return {
    suit,
    pip: rank === JOKER ? "" : PIPS[suit],
    index: rankIndex(rank),
    figure: FIGURE_ICONS[rank],
    name:
      rank === JOKER
        ? phrase("core.playing.joker")
        : phrase("core.tarot.minor", { rank: rankName, suit: phrase(`core.playing.suit.${suit}`) }),
  };
}
