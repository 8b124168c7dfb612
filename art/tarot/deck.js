import { back } from "./back.js";
import { court } from "./courts.js";
import { card } from "./frame.js";
import { EARLY } from "./majors-early.js";
import { LATE } from "./majors-late.js";
import { MIDDLE } from "./majors-middle.js";
import { INDIGO, PLUM, SUITS } from "./palette.js";
import { ace, pip } from "./pips.js";

function minor(suit, rank) {
  if (rank === 1) return ace(suit);
  return rank <= 10 ? pip(suit, rank) : court(suit, rank);
}

/**
 * Draws the 78 cards and their back. They carry no lettering, because the page overlays the value and translated name.
 * @returns {Record<string, string>} Standalone SVG by id: "major-0" to "major-21", "cups-1" to "wands-14", and "back".
 */
export function tarotDeck() {
  const deck = {};
  [...EARLY, ...MIDDLE, ...LATE].forEach((scene, number) => {
    deck[`major-${number}`] = card(number % 2 ? PLUM : INDIGO, scene);
  });
  for (const suit of Object.keys(SUITS)) {
    for (let rank = 1; rank <= 14; rank++) deck[`${suit}-${rank}`] = minor(suit, rank);
  }
  deck.back = back();
  return deck;
}
