// Skies, landscapes and props shared by several cards.
import { BLUE, BRONZE, CREAM, GOLD, LIGHT, RED, SKY } from "./palette.js";
import { at, disc, flat, group, line, path, ring, star, tiles, times } from "./shapes.js";

/** A wash that lightens whichever field is behind it. */
export const HAZE = "#ffffff17";

export const CLOUD =
  path("M-20 6A6 6 0 0 1-17-5A8 8 0 0 1-4-9A9 9 0 0 1 11-5A6.5 6.5 0 0 1 20 6Z", CREAM) +
  line("M-17-5Q-11-5-11 0M11-5Q5-5 5 1");
export const CRESCENT = path("M3-10A10.4 10.4 0 1 0 10 3A7.6 7.6 0 1 1 3-10Z", LIGHT);
export const FLAME =
  path("M0-11Q1-6 5-2Q8 6 0 7Q-8 6-5-3L-3 0Q-4-6 0-11Z", GOLD) + flat(path("M0-1Q5 5 0 6Q-4 5 0-1Z", RED));
export const LEMNISCATE = line("M0 0C12-11 12 11 0 0S-12 11 0 0", LIGHT, 1.8);

const PETALS =
  "M-2-2.6a2.1 2.1 0 1 1 4 0a2.1 2.1 0 1 1 1.2 3.7a2.1 2.1 0 1 1-3.2 2.3a2.1 2.1 0 1 1-3.2-2.3a2.1 2.1 0 1 1 1.2-3.7Z";

export const halo = (x, y, r) => disc(x, y, r, GOLD) + tiles(ring(x, y, r - 2.5), LIGHT, 2);
export const sun = (x, y, r) => star(x, y, r, r * 0.6, 12, GOLD) + disc(x, y, r * 0.5, LIGHT);
export const bloom = (x, y, colour) => at(x, y, [path(PETALS, colour), disc(0, 0, 1.5, GOLD)]);
export const ground = (y, colour) => path(`M-52 ${y}Q0 ${y - 12} 52 ${y}V167H-52Z`, colour);
export const floor = (y, colour) => path(`M-52 ${y}H52V167H-52Z`, colour) + tiles(`M-52 ${y + 4}H52`, GOLD, 3);

export const arch = (colour) =>
  flat(path("M-42 167V62A42 42 0 0 1 42 62V167Z", colour)) + tiles("M-45 167V62A45 45 0 0 1 45 62V167", GOLD, 2);

/** Four-pointed stars at each [x, y]. */
export const sparks = (...points) =>
  flat(path(group(points.map(([x, y]) => `M${x} ${y - 4}l1 3 3 1-3 1-1 3-1-3-3-1 3-1z`)), LIGHT));

export function water(y) {
  const wave = (top) => `M-54 ${top}q4.5-4 9 0${"t9 0".repeat(11)}`;
  return (
    path(`${wave(y)}V167H-54Z`, BLUE) +
    line(
      times(3, (i) => wave(y + 8 + i * 8)),
      SKY,
      1,
    )
  );
}

export const pillar = (x, colour) =>
  at(x, 0, [
    path("M-6 48H6V152H-6Z", colour),
    line("M-2 50V148M2 50V148", BRONZE, 0.6),
    path("M-9 38H9L6 48H-6ZM-8 148H8V155H-8Z", GOLD),
  ]);
