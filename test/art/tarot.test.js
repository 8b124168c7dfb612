import { describe, expect, it } from "vitest";
import { tarotDeck } from "../../art/tarot/deck.js";

const SUITS = ["cups", "pentacles", "swords", "wands"];
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const deck = tarotDeck();

describe("the tarot deck", () => {
  it("has 78 cards and a back", () => {
    const majors = range(0, 21).map((number) => `major-${number}`);
    const minors = SUITS.flatMap((suit) => range(1, 14).map((rank) => `${suit}-${rank}`));
    expect(Object.keys(deck).sort()).toEqual([...majors, ...minors, "back"].sort());
  });

  it("draws every card differently", () => {
    expect(new Set(Object.values(deck)).size).toBe(79);
  });

  it("draws small standalone images with no lettering or script", () => {
    for (const [id, svg] of Object.entries(deck)) {
      expect(svg, id).toMatch(/^<svg xmlns="[^"]+" width="120" height="200" viewBox="0 0 120 200".*<\/svg>$/);
      expect(svg, id).not.toMatch(/<text|<script|href="[^#]|undefined|NaN/);
      expect(svg.length, id).toBeLessThan(8500);
    }
  });

  it.each(SUITS)("shows as many %s as each pip card's rank, each in its own place", (suit) => {
    for (const rank of range(2, 10)) {
      const placed = deck[`${suit}-${rank}`].match(/<g transform="[^"]+"><use href="#emblem"\/>/g);
      expect(placed).toHaveLength(rank);
      expect(new Set(placed).size).toBe(rank);
    }
  });
});
