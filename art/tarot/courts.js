import { horse } from "./beasts.js";
import { EMBLEMS } from "./emblems.js";
import { card } from "./frame.js";
import { CREAM, GOLD, INK, STEEL, SUITS } from "./palette.js";
import { arm, BODIES, BOOTS, cape, HATS, head, throne } from "./people.js";
import { arch, bloom, floor, ground, halo, sparks } from "./scenery.js";
import { at, disc, flat, line, mirror, path, rays, rod, star, tiles } from "./shapes.js";

// How large each emblem is when carried, and how far its centre sits above the hand.
const GRIPS = { cups: [0.85, 8], pentacles: [0.85, 15], swords: [1.1, 18], wands: [1.1, 15] };

function held(suit, x, y) {
  const [scale, lift] = GRIPS[suit];
  return at(x, y - lift, EMBLEMS[suit], scale);
}

const page = (suit, { glow, robe, cloak, skin, hair }) => [
  flat(disc(0, 82, 46, glow)),
  ground(152, glow),
  mirror(line("M38 150V162", INK), bloom(38, 146, CREAM)),
  sparks([36, 24], [-40, 48]),
  at(
    -8,
    52,
    [
      cape(cloak),
      BODIES.tunic(robe, GOLD),
      BOOTS,
      arm([-20, 30, -10, 37], robe, skin),
      held(suit, 31, 24),
      arm([20, 31, 31, 24], robe, skin),
      head({ skin, hair, hat: HATS.cap(cloak) }),
    ],
    1.2,
  ),
];

const knight = (suit, { glow, cloak, skin, hair }) => [
  rays(0, 150, 22, glow),
  ground(156, INK),
  at(0, 114, horse(cloak), 1.04),
  at(3, 62, [
    path("M8 12Q26 30 40 34Q30 48 6 42Z", cloak),
    rod("M1 42-8 54-3 69-9 71", STEEL, 6),
    path("M-4 8-12 14-8 36-10 45H11L8 36 12 14 4 8Z", STEEL),
    path("M-7 13H7L6 36 9 47H-8L-6 36Z", cloak),
    star(0, 24, 6, 2.4, 4, GOLD),
    rod("M-7 37H7", GOLD, 2),
    arm([-15, 28, -14, 34], STEEL, skin),
    held(suit, 29, 6),
    arm([23, 20, 29, 6], STEEL, skin),
    head({ skin, hair, hat: at(0, 0, HATS.helm, -1) }),
  ]),
];

const queen = (suit, { glow, robe, cloak, skin, hair }) => [
  arch(glow),
  floor(156, INK),
  at(
    -4,
    54,
    [
      halo(0, -3, 20),
      path("M-12 12Q-20 50-34 88H34Q20 50 12 12Z", cloak),
      tiles("M-15 40Q-21 64-30 86M15 40Q21 64 30 86", GOLD, 2),
      BODIES.robe(robe),
      arm([-17, 32, -3, 28], robe, skin, 5),
      held(suit, 28, 34),
      arm([16, 36, 28, 34], robe, skin, 5),
      head({ skin, hair, long: true, hat: HATS.diadem }),
    ],
    1.2,
  ),
];

const king = (suit, { glow, robe, cloak, skin }) => [
  rays(0, 54, 18, glow),
  floor(156, INK),
  at(
    0,
    54,
    [
      throne(INK),
      BODIES.seated(robe, cloak),
      disc(-22, 35, 5.5, GOLD),
      line("M-22 29V23M-24.5 25.5h5", GOLD, 1.6),
      arm([-19, 32, -21, 42], cloak, skin),
      held(suit, 26, 40),
      arm([18, 36, 26, 40], cloak, skin),
      at(0, 0, head({ skin, hair: CREAM, beard: true, hat: HATS.crown }), 1.12),
    ],
    1.2,
  ),
];

const COURTS = { 11: page, 12: knight, 13: queen, 14: king };

export const court = (suit, rank) => card(SUITS[suit].field, COURTS[rank](suit, SUITS[suit]));
