// Each emblem is centred on the origin and about 40 units tall.
import { BRONZE, CREAM, GOLD, INK, LEAF, LIGHT, RED, STEEL } from "./palette.js";
import { disc, flat, group, line, mirror, oval, path, ring, tiles } from "./shapes.js";

export const PENTAGRAM = "M0-11.5 6.8 9.3-10.9-3.6H10.9L-6.8 9.3Z";

export const EMBLEMS = {
  cups: group(
    path("M-13-15H13Q14 0 2.5 4V10Q4 14 10 15V18H-10V15Q-4 14-2.5 10V4Q-14 0-13-15Z", GOLD),
    flat(path("M-11-14H-6Q-7-3-2 2Q-11-2-11-14Z", LIGHT)),
    oval(0, -15, 13, 2.8, CREAM),
    tiles("M-11.5-9Q0-6 12-9", CREAM, 1.6),
    path("M0-8 3-4 0 0-3-4Z", RED),
    oval(0, 7, 4.5, 2, LIGHT),
    line("M-8 15H8"),
  ),
  pentacles: group(
    disc(0, 0, 16, GOLD),
    disc(0, 0, 12.3, LIGHT),
    tiles(ring(0, 0, 14.2), BRONZE, 1.3),
    path(PENTAGRAM, CREAM),
    line(PENTAGRAM, INK, 1.4),
  ),
  swords: group(
    path("M0-26 3.3-19 2.9 11H-2.9L-3.3-19Z", CREAM),
    flat(path("M0-25 2.9-19 2.5 11H0Z", STEEL)),
    path("M-1.7 13H1.7V20H-1.7Z", RED),
    path("M-8.5 9Q0 12.5 8.5 9L8 13Q0 15.5-8 13Z", GOLD),
    disc(0, 21.5, 2.6, GOLD),
  ),
  // A living staff, in bud and leaf, so that it is not taken for a candle or a torch.
  wands: group(
    mirror(path("M2-4Q1-13 8.5-14Q9.5-6 2-4Z", LEAF), line("M2-4 6-10", INK, 0.5)),
    path("M-3-16H3L2.6 22H-2.6Z", CREAM),
    line("M-2 3 2 0M-2 8 2 5M-2 13 2 10M-2 18 2 15", GOLD, 1.4),
    path("M0-27Q8-19 0-15Q-8-19 0-27Z", LEAF),
    line("M0-22V-17", INK, 0.5),
    oval(0, -15, 4.2, 1.7, GOLD),
    disc(0, 22, 3, GOLD),
  ),
};
