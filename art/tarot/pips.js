import { EMBLEMS } from "./emblems.js";
import { card } from "./frame.js";
import { CREAM, GOLD, GREEN, LIGHT, SKY, SUITS } from "./palette.js";
import { HATS } from "./people.js";
import { bloom, CLOUD, FLAME, sparks, water } from "./scenery.js";
import { at, disc, flat, group, line, mirror, path, rays, ring, tiles } from "./shapes.js";

// Rows of [y, x], where an x other than 0 stands for a mirrored pair. All keep clear of the value badge.
// prettier-ignore
const LAYOUTS = {
  2: { scale: 1.55, rows: [[52, 0], [123, 0]] },
  3: { scale: 1.3, rows: [[54, 0], [118, 24]] },
  4: { scale: 1.2, rows: [[58, 23], [122, 23]] },
  5: { scale: 1, rows: [[50, 27], [89, 0], [128, 27]] },
  6: { scale: 0.95, rows: [[36, 0], [65, 31], [112, 31], [140, 0]] },
  7: { scale: 0.92, rows: [[37, 0], [63, 32], [88, 0], [113, 32], [139, 0]] },
  8: { scale: 0.84, rows: [[45, 18], [73, 36], [107, 36], [135, 18]] },
  9: { scale: 0.82, rows: [[53, 32], [41, 0], [96, 32], [88, 0], [139, 32], [135, 0]] },
  10: { scale: 0.74, rows: [[30, 0], [51, 32], [69, 0], [90, 32], [108, 0], [129, 32], [146, 0]] },
};

// Blades and staves are too slender to fill the field as cups and coins do, so they are longer and stand in ranks.
// prettier-ignore
const SLENDER_LAYOUTS = {
  2: { scale: 2.7, rows: [[90, 0]], tilt: 30 },
  3: { scale: 1.9, rows: [[66, 0], [110, 28]] },
  4: { scale: 1.4, rows: [[56, 19], [126, 19]] },
  5: { scale: 1.3, rows: [[60, 28], [90, 0], [128, 28]] },
  6: { scale: 1.25, rows: [[62, 31], [47, 0], [130, 31], [124, 0]] },
  7: { scale: 1.2, rows: [[60, 26], [48, 0], [120, 36], [130, 12.5]] },
  8: { scale: 1.18, rows: [[62, 37], [50, 12.5], [120, 37], [132, 12.5]] },
  9: { scale: 1.05, rows: [[62, 36], [50, 12], [116, 39], [126, 20], [136, 0]] },
  10: { scale: 1.02, rows: [[62, 39], [52, 20], [42, 0], [117, 39], [127, 20], [137, 0]] },
};

const backdrop = ({ glow }) =>
  group(
    flat(path("M0 12 49 88 0 164-49 88Z", glow)),
    tiles(ring(0, 88, 46), glow, 3),
    line("M0 24 41 88 0 152-41 88Z", `${GOLD}80`, 0.7),
    mirror(
      flat(disc(51, 166, 13, glow), disc(51, 9, 13, glow)),
      tiles("M35 166A16 16 0 0 1 51 150M35 9A16 16 0 0 0 51 25", GOLD, 1.6),
    ),
  );

/** A card from two to ten. The emblem is defined once and placed by reference. */
export function pip(suit, rank) {
  const { scale, rows, tilt = 0 } = (suit === "swords" || suit === "wands" ? SLENDER_LAYOUTS : LAYOUTS)[rank];
  const emblems = rows.map(([y, x]) =>
    (x || tilt ? [-1, 1] : [0]).map((side) => at(side * x, y, `<use href="#emblem"/>`, scale, side * tilt)),
  );
  return card(SUITS[suit].field, [backdrop(SUITS[suit]), emblems], { defs: `<g id="emblem">${EMBLEMS[suit]}</g>` });
}

const LAUREL = mirror(
  line("M4 158Q34 156 42 122", GOLD, 1.4),
  [
    [14, 156, 50],
    [25, 151, 28],
    [34, 142, 8],
    [40, 130, -10],
  ].map(([x, y, turn]) => at(x, y, path("M0 0Q-7-4-5-12Q2-8 0 0Q2-9 10-9Q9-1 0 0Z", GREEN), 1, turn)),
);

const ACES = {
  cups: [
    water(146),
    mirror(line("M0 66Q6 24 26 40Q44 58 42 144M0 66Q10 40 24 52", SKY, 2.2), tiles("M34 76Q38 110 35 142", SKY, 2)),
    at(0, 100, EMBLEMS.cups, 2.5),
    sparks([0, 28], [0, 40]),
  ],
  pentacles: [LAUREL, at(0, 86, EMBLEMS.pentacles, 2.35), bloom(0, 156, CREAM), at(0, 37, HATS.crown)],
  swords: [LAUREL, at(0, 91, EMBLEMS.swords, 2.8), at(0, 68, HATS.crown, 1.4), sparks([-30, 42], [30, 42])],
  wands: [mirror(at(32, 42, FLAME, 0.9), at(30, 122, FLAME, 0.9), at(32, 160, CLOUD)), at(0, 91, EMBLEMS.wands, 2.9)],
};

export function ace(suit) {
  const { field, glow } = SUITS[suit];
  return card(field, [
    rays(0, 86, 20, glow),
    flat(disc(0, 86, 44, field)),
    tiles(ring(0, 86, 44), LIGHT, 2.6),
    ACES[suit],
  ]);
}
