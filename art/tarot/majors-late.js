// Majors 15 to 21: the Devil to the World.
import { hound } from "./beasts.js";
import { PENTAGRAM } from "./emblems.js";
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
  PINE,
  RED,
  SKY,
  STEEL,
  STONE,
  TEAL,
  VIOLET,
} from "./palette.js";
import { arm, BODIES, FACE, HATS, head, wings } from "./people.js";
import { CLOUD, FLAME, ground, halo, HAZE, sparks, water } from "./scenery.js";
import { at, disc, flat, line, mirror, oval, path, rays, ring, rod, star, tiles, times } from "./shapes.js";

const devil = [
  rays(0, 70, 16, HAZE),
  at(0, 24, line(PENTAGRAM, LIGHT, 1.5), 0.95, 180),
  ground(160, INK),
  mirror(
    path("M10 78Q24 66 34 44Q52 64 49 104Q42 92 36 102Q29 92 22 104L10 98Z", INK),
    line("M34 46Q47 70 48 100M34 46 36 99M34 46 23 100", VIOLET, 1),
  ),
  path("M-17 128H17V167H-17Z", STONE),
  at(0, 60, [
    mirror(path("M0 42Q24 34 23 48L15 62 17 69H6L8 60 11 52 0 56Z", BRONZE), path("M7 63H15L18 69H6Z", INK)),
    path("M-5 8-15 15-8 44H8L15 15 5 8Z", RED),
    line("M-9 25Q-3 28 0 23Q3 28 9 25M0 28V38"),
    arm([-24, 27, -28, 11], RED, RED),
    arm([22, 28, 28, 38], RED, RED),
    at(-28, 0, FLAME),
    mirror(path("M3-9Q18-10 16-28Q28-10 9-2Z", CREAM), path("M8-3 19-2 9 4Z", RED)),
    path("M-10-6Q0-15 10-6Q10 8 0 18Q-10 8-10-6Z", RED),
    path("M-3 13H3L0 23Z", INK),
    mirror(path("M2 1 8-3Q7 3 2 1Z", LIGHT)),
    path("M-5 7Q0 9 5 7Q0 14-5 7Z", CREAM),
  ]),
  mirror(path("M23 167Q22 142 35 142T47 167Z", TEAL), tiles("M3 144Q16 164 33 144", LIGHT, 2.4)),
  at(-35, 134, head({ long: true }), 0.85),
  at(35, 134, head({ skin: BROWN, hair: INK }), 0.85),
  line(ring(0, 141, 4), LIGHT, 2),
];

const falling = (colour) => [
  BODIES.tunic(colour, CREAM, "M-5 50-14 64-8 80M5 50 12 78"),
  mirror(rod("M10 17 21 6 22-9", colour, 6), disc(22, -11, 3.5, FAIR)),
  head(),
];

const tower = [
  rays(6, 52, 14, HAZE),
  at(-38, 56, CLOUD, 0.7),
  path("M-40 167-24 146-10 142H14L28 150 42 167Z", STONE),
  at(-10, 48, FLAME, 1.7),
  at(11, 49, FLAME, -1.5),
  at(0, 44, FLAME, 2),
  path("M-18 148-14 70-19 65V54H-11V59H-4L2 66 7 57H12V54H19V65L14 70 18 148Z", CREAM),
  flat(path("M8 70H13.6L17.5 147.6H9Z", STEEL)),
  line("M-14 70H14M-15 90H15M-16 108H16M-17 126H17M-8 90V99M8 108V117M-9 117V126M-16 117H16M-15 99H15", STONE, 0.6),
  path("M-9 88V80Q-6 73-3 80V88ZM3 112V102Q6 95 9 102V112ZM-6 148V136Q0 126 6 136V148Z", INK),
  line("M2 66-1 72 4 80 0 92", INK, 1.3),
  at(-15, 36, HATS.crown, 1.05, -28),
  path("M52 8H36L22 30 30 31 6 62 44 26 35 25Z", LIGHT),
  at(-36, 128, falling(RED), 0.5, 190),
  at(36, 118, falling(TEAL), 0.5, 168),
  sparks([32, 58], [44, 68], [-40, 146], [42, 138]),
];

const JUG = path("M-4-10H4L2.5-6Q10 0 3 8H-3Q-10 0-2.5-6Z", GOLD) + line("M-5 0H5", RED, 1.6);

const theStar = [
  rays(0, 46, 16, HAZE),
  at(0, 46, star(0, 0, 22, 10, 8, GOLD), 1, 22.5),
  star(0, 46, 32, 9, 8, LIGHT),
  disc(0, 46, 5, CREAM),
  [
    [-38, 44],
    [38, 44],
    [-32, 70],
    [32, 70],
    [-42, 90],
    [42, 90],
    [32, 22],
  ].map(([x, y]) => star(x, y, 6.5, 2.2, 4, CREAM)),
  water(140),
  path("M-16 167Q-22 140 0 136T52 126V167Z", GREEN),
  at(
    4,
    94,
    [
      path("M-4 8-11 14-8 34Q-22 36-20 46L-18 60H24Q26 50 12 46L8 34 11 14 4 8Z", CREAM),
      line("M-12 44-9 59M-2 40Q0 56 12 56"),
      rod("M-7 34H7", GOLD, 2),
      mirror(rod("M35 36Q40 46 38 60", SKY, 3), at(29, 28, JUG, 1, 140), arm([16, 28, 24, 28], FAIR, FAIR, 4)),
      head({ hair: GOLD, long: true }),
    ],
    0.98,
  ),
];

const moon = [
  flat(star(0, 52, 40, 29, 16, "#f3d48840")),
  disc(0, 52, 28, BLUE),
  tiles(ring(0, 52, 24), SKY, 2),
  path("M-12 26.7A28 28 0 1 1-16 75Q2 76 4 67L1 65 4 63 3 60-4 58Q4 50 4 43Q3 30-12 26.7Z", LIGHT),
  line("M8 48Q12 52 17 48M7 43Q12 40 18 44M4 63Q8 65 11 62", INK, 1.1),
  sparks([-18, 90], [0, 94], [18, 90], [40, 22]),
  mirror(path("M33 122V88H31V78H35V82H39V78H43V82H47V78H51V122Z", STONE), path("M39 100V93Q41 89 43 93V100Z", LIGHT)),
  ground(120, PINE),
  path("M-1 114Q8 122 0 130T8 148H-9Q-14 136-4 128T-1 114Z", LIGHT),
  water(146),
  at(-26, 124, hound(GOLD), 1.1),
  at(26, 124, hound(STEEL), -1.1),
  mirror(line("M2 156 9 153M3 159 9 160", RED, 1.4), path("M7 153Q4 147 8 144L9 149 13 146Q14 153 7 153Z", RED)),
  oval(0, 158, 4, 7, RED),
];

const sunflower = (x, y) => line(`M${x} ${y}V150`, GREEN, 2) + star(x, y, 11, 6.5, 10, GOLD) + disc(x, y, 4.5, BRONZE);

const theSun = [
  rays(0, 60, 24, "#d9a44140"),
  at(0, 60, [
    at(0, 0, star(0, 0, 44, 24, 12, RED), 1, 15),
    star(0, 0, 48, 24, 12, GOLD),
    disc(0, 0, 26, LIGHT),
    tiles(ring(0, 0, 23), GOLD, 2),
    flat(mirror(disc(12, 7, 4, "#e8a06a"))),
    at(0, -2, FACE, 2.5),
  ]),
  sunflower(-37, 120),
  sunflower(37, 120),
  path("M-52 140H52V167H-52Z", BRONZE),
  tiles("M-52 145H52M-56 154H52M-52 163H52", GOLD, 6),
  at(
    0,
    122,
    [
      BODIES.tunic(CREAM, OLIVE, "M-5 50-8 68M5 50 8 68"),
      mirror(arm([21, 14, 28, 2], OLIVE, OLIVE, 5)),
      at(0, -2, head({ skin: OLIVE }), 1.3),
    ],
    0.6,
  ),
];

const risen = (skin, hair) => [
  mirror(rod("M9 17 19 8 20-8", skin, 4.5)),
  path("M-4 8-11 14-9 44H9L11 14 4 8Z", CREAM),
  head({ skin, hair }),
  path("M-21 36H21L18 56H-18Z", STONE),
  line("M0 40V51M-4 44H4", LIGHT, 1.8),
];

const judgement = [
  rays(0, 42, 22, "#d9a44133"),
  water(148),
  at(0, 40, [wings(RED), halo(0, -2, 16), path("M-4 8-13 15-15 42H15L13 15 4 8Z", SKY), head({ hair: BRONZE })], 0.95),
  at(-24, 78, CLOUD),
  at(24, 78, CLOUD, -1),
  at(
    0,
    46,
    [
      path("M0 30H20V48H0Z", CREAM),
      star(11, 39, 7, 3, 8, RED),
      path("M-1.4 0H1.4L3 38Q4 52 13 57H-13Q-4 52-3 38Z", GOLD),
      oval(0, 57, 13, 3.4, LIGHT),
    ],
    1,
    14,
  ),
  at(0, 40, [arm([-16, 27, -4, 24], SKY, FAIR, 5)], 0.95),
  at(-33, 124, risen(BROWN, INK), 0.68),
  at(33, 124, risen(FAIR, GOLD), 0.68),
  at(0, 129, risen(OLIVE, BRONZE), 0.62),
];

function wreath() {
  const leaves = times(11, (i) => {
    const angle = ((i + 0.5) / 11) * Math.PI;
    const [x, y] = [38 * Math.sin(angle), -64 * Math.cos(angle)];
    // Each pair of leaves lies along the tangent of the oval.
    return at(x, y, `<use href="#leaves"/>`, 1, (Math.atan2(x / 38 ** 2, -y / 64 ** 2) * 180) / Math.PI);
  });
  return [
    `<defs><g id="leaves">${path("M9 0Q2-11-10-7Q-6 0 9 0Q2 11-10 7Q-6 0 9 0Z", GREEN)}${disc(-5, 0, 2, GOLD)}</g></defs>`,
    oval(0, 0, 38, 64, TEAL),
    line("M0-64A38 64 0 0 1 0 64A38 64 0 0 1 0-64", PINE, 8),
    mirror(leaves),
    [-64, 64].map((y) => at(0, y, path("M-8-7 8 7V-7L-8 7Z", RED) + disc(0, 0, 3, GOLD))),
  ];
}

const world = [
  rays(0, 88, 16, HAZE),
  mirror(star(41, 20, 9, 3.5, 4, LIGHT), star(41, 155, 9, 3.5, 4, LIGHT)),
  at(0, 88, wreath()),
  disc(0, 128, 15, SKY),
  path("M-11 121Q-3 117 0 123T-5 132L-7 139Q-13 130-11 121ZM5 127Q12 122 13 130L6 139Z", GREEN),
  at(
    0,
    52,
    [
      BODIES.tunic(CREAM, BROWN, "M-3 50 0 80M5 50 17 62 3 69"),
      rod("M11 14Q-18 32-2 40T24 50", VIOLET, 4),
      mirror(rod("M27 8V38", LIGHT, 1.8), arm([18, 29, 27, 23], BROWN, BROWN, 4)),
      head({ skin: BROWN, hair: INK, long: true }),
      line("M-7-6H7", GOLD, 2),
    ],
    0.8,
  ),
];

export const LATE = [devil, tower, theStar, moon, theSun, judgement, world];
