import { card } from "./frame.js";
import { CREAM, GOLD, INDIGO, LIGHT, PLUM, RED, TEAL, VIOLET } from "./palette.js";
import { CRESCENT, HAZE, sparks } from "./scenery.js";
import { at, disc, line, mirror, path, rays, ring, star, tiles } from "./shapes.js";

/** A rose window between two moons, with no top or bottom. */
export function back() {
  const end = [
    at(0, -62, CRESCENT, 1, -62),
    mirror(
      sparks([32, -58]),
      disc(51, -91, 20, INDIGO),
      tiles("M27-91A24 24 0 0 0 51-67", GOLD, 2.4),
      star(42, -82, 6, 2.4, 4, LIGHT),
    ),
  ];
  const rose = [
    rays(0, 0, 24, HAZE),
    path("M0-88 49 0 0 88-49 0Z", INDIGO),
    line("M0-88 49 0 0 88-49 0Z", GOLD, 1.4),
    disc(0, 0, 40, GOLD),
    disc(0, 0, 38, INDIGO),
    tiles(ring(0, 0, 34.4), CREAM, 4),
    tiles(ring(0, 0, 28.6), TEAL, 4),
    at(0, 0, star(0, 0, 25, 14, 8, VIOLET), 1, 22.5),
    star(0, 0, 31, 12, 8, GOLD),
    disc(0, 0, 10, CREAM),
    star(0, 0, 8, 4, 4, RED),
  ];
  return card(PLUM, [at(0, 100, [rose, end]), at(0, 100, end, 1, 180)], { bottom: 191 });
}
