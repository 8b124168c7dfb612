// Majors 8 to 14: Strength to Temperance.
import { LION, sphinx } from "./beasts.js";
import { EMBLEMS } from "./emblems.js";
import {
  BLUE,
  BRONZE,
  BROWN,
  CREAM,
  FAIR,
  GOLD,
  GREEN,
  INK,
  LIGHT,
  OLIVE,
  RED,
  SKY,
  STONE,
  TEAL,
  VIOLET,
} from "./palette.js";
import { arm, BODIES, FACE, head, SKULL, wings } from "./people.js";
import { arch, bloom, CLOUD, floor, ground, halo, HAZE, LEMNISCATE, sparks, water } from "./scenery.js";
import { at, disc, flat, line, mirror, oval, path, polar, rays, ring, rod, star, tiles, times } from "./shapes.js";

const strength = [
  rays(-16, 58, 18, HAZE),
  ground(150, GREEN),
  at(-14, 32, LEMNISCATE, 1.3),
  at(-19, 58, [BODIES.robe(CREAM), head({ skin: OLIVE, long: true }), tiles("M-8-5Q0-11 9-5", RED, 2.6)], 1.15, 2),
  at(14, 110, LION, 1.08),
  at(-19, 58, [arm([20, 21, 29, 28], CREAM, OLIVE, 5), arm([-11, 38, 13, 50], CREAM, OLIVE, 5)], 1.15, 2),
  sparks([34, 34], [22, 52], [42, 62]),
];

const hermit = [
  rays(28, 66, 14, HAZE),
  flat(disc(28, 66, 20, "#f3d48840")),
  sparks([-38, 44], [18, 22], [40, 28]),
  path("M-52 167-30 146-8 142 22 148 34 142 52 160V167Z", CREAM),
  at(
    -10,
    54,
    [
      path("M0-18Q13-10 13 8Q20 40 22 84Q0 88-22 84Q-20 40-13 8Q-13-10 0-18Z", STONE),
      line("M-6 34-11 82M3 40 4 84M10 44 15 82"),
      oval(0, 0, 9.5, 11, INK),
      head({ hair: CREAM, beard: true }),
      path("M-6 11Q-4 26 0 32Q4 26 6 11Q0 15-6 11Z", CREAM),
      rod("M-25-10V86", GOLD, 2.2),
      arm([-17, 33, -25, 28], STONE, FAIR, 7),
      arm([20, 12, 33, -8], STONE, FAIR, 7),
    ],
    1.12,
  ),
  at(28, 66, [
    line("M0-18V-12", GOLD, 1.6),
    path("M-9-8 0-15 9-8V10L6 13H-6L-9 10Z", GOLD),
    path("M-7-7H7V9H-7Z", CREAM),
    star(0, 1, 6.5, 3.4, 6, GOLD),
  ]),
];

const wheel = [
  rays(0, 98, 16, HAZE),
  mirror(at(36, 158, CLOUD), sparks([36, 42])),
  at(0, 29, [sphinx(SKY), FACE], 0.9),
  rod("M-38 62Q-52 72-45 86T-46 112Q-48 128-36 136", GREEN, 3),
  oval(-36, 61, 4.5, 3, GREEN),
  at(0, 98, [
    times(8, (i) => disc(...polar(43, i / 8 + 1 / 16), 3.6, LIGHT)),
    disc(0, 0, 41, GOLD),
    tiles(ring(0, 0, 36), CREAM, 4),
    disc(0, 0, 31, RED),
    star(0, 0, 31, 13, 8, TEAL),
    rod("M0-30V30M-30 0H30M-21-21 21 21M-21 21 21-21", LIGHT, 2.6),
    disc(0, 0, 10, GOLD),
    star(0, 0, 8, 3.5, 8, CREAM),
  ]),
];

const SCALES =
  rod("M0-8V2M-13 2H13", GOLD, 1.6) +
  mirror(line("M12 2 5 22M12 2 19 22", LIGHT, 1), path("M4 22H20Q12 33 4 22Z", GOLD));

const justice = [
  arch(VIOLET),
  floor(154, INK),
  at(
    0,
    56,
    [
      halo(0, -3, 18),
      BODIES.seated(RED, TEAL),
      at(-26, 9, EMBLEMS.swords, 1.4),
      arm([-19, 34, -26, 32], RED, BROWN),
      at(22, 28, SCALES, 0.92),
      arm([20, 28, 22, 19], RED, BROWN),
      head({ skin: BROWN, hair: INK, long: true }),
      path("M-7.5-2.5H7.5V2H-7.5Z", CREAM),
      path("M-8-5V-15H-4V-11H-2V-16H2V-11H4V-15H8V-5Z", CREAM),
    ],
    1.15,
  ),
];

const hangedMan = [
  rays(0, 128, 18, HAZE),
  mirror(rod("M41 28V168", BRONZE, 6)),
  rod("M-48 28H48", BRONZE, 6),
  mirror(
    [52, 90, 128].map((y) => at(38, y, path("M0 0Q-11-1-11-11Q-1-10 0 0Z", GREEN))),
    path("M14 25Q16 14 27 15Q25 24 14 25Z", GREEN),
  ),
  halo(0, 132, 20),
  at(
    0,
    130,
    [
      mirror(rod("M10 17 20 29 6 38", BLUE, 6)),
      rod("M5 50 23 64-10 69", RED, 6),
      path("M-9 65-17 66-18 76-10 73Z", GOLD),
      BODIES.tunic(BLUE, RED, "M-4 50 0 84"),
      path("M-4 82H4L9 90H-4Z", GOLD),
      head({ hair: CREAM }),
    ],
    1.08,
    180,
  ),
  rod("M-2 24V41M2 24V41M-4 42H4", LIGHT, 1.4),
];

const death = [
  flat(disc(0, 78, 44, RED)),
  tiles(ring(0, 78, 47), GOLD, 2.4),
  ground(152, STONE),
  rod("M33 22 27 158", BRONZE, 2.8),
  path("M35 20Q-2 8-26 38Q2 24 34 32Z", CREAM),
  line("M31 24Q2 17-16 30", STONE),
  at(
    -6,
    64,
    [
      path("M0-21Q16-12 15 10Q22 40 27 84L17 79 10 86 1 80-8 86-16 79-28 84Q-22 40-15 10Q-16-12 0-21Z", INK),
      line("M0 17V42M-8 20Q0 25 8 20M-9 26Q0 31 9 26M-7 32Q0 37 7 32", CREAM, 2),
      line("M-9 48-15 74M2 50V74M11 48 16 74", VIOLET, 1),
      at(0, 0, SKULL, 1.15),
      arm([21, 30, 32, 24], INK, CREAM, 7),
    ],
    1.1,
  ),
  line("M-38 138V160M-38 152-44 147", GREEN, 1.6),
  at(-38, 134, bloom(0, 0, CREAM), 1.7),
];

const temperance = [
  rays(0, 50, 18, HAZE),
  water(146),
  path("M2 167Q4 142 52 138V167Z", GREEN),
  at(
    0,
    54,
    [
      wings(RED),
      halo(0, -2, 16),
      BODIES.robe(CREAM),
      head({ skin: OLIVE, hair: BRONZE, long: true }),
      arm([-20, 36, -19, 57], CREAM, OLIVE, 5),
      arm([22, 31, 22, 22], CREAM, OLIVE, 5),
      rod("M10 29Q-14 30-16 46", BLUE, 3.4),
      line("M8 29Q-13 31-16 45", SKY, 1),
      at(16, 25, EMBLEMS.cups, 0.56, -115),
      at(-17, 52, EMBLEMS.cups, 0.56),
    ],
    1.1,
  ),
  line("M36 134V156M44 126V152", INK, 1),
  bloom(36, 134, LIGHT),
  bloom(44, 124, LIGHT),
];

export const MIDDLE = [strength, hermit, wheel, justice, hangedMan, death, temperance];
