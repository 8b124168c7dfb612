// Majors 0 to 7: the Fool to the Chariot.
import { hound, sphinx } from "./beasts.js";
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
  PINE,
  RED,
  SKY,
  STEEL,
  STONE,
  TEAL,
  VIOLET,
} from "./palette.js";
import { arm, BODIES, BOOTS, cape, FACE, HATS, head, throne, wings } from "./people.js";
import {
  arch,
  bloom,
  CLOUD,
  CRESCENT,
  floor,
  ground,
  halo,
  HAZE,
  LEMNISCATE,
  pillar,
  sparks,
  sun,
  water,
} from "./scenery.js";
import { at, disc, line, mirror, oval, path, polar, rays, ring, rod, star, tiles, times } from "./shapes.js";

const fool = [
  rays(34, 26, 16, HAZE),
  sun(34, 26, 15),
  water(152),
  path("M-52 140 20 136 14 147 2 152-4 167H-52Z", BRONZE),
  path("M-52 138 22 134 19 140-52 145Z", GREEN),
  at(
    0,
    55,
    [
      rod("M-4 28-34-6", LIGHT, 1.8),
      path("M-31-3Q-46 14-33 17Q-20 15-31-3Z", RED),
      BODIES.tunic(TEAL, GOLD, "M-5 50-6 78M5 50 19 58 24 73"),
      path("M-10 74H-2L5 82H-10ZM19 70 27 67 36 72 22 78Z", RED),
      arm([-19, 29, -12, 19], RED),
      arm([21, 26, 32, 19], RED),
      bloom(35, 12, CREAM),
      head({ hair: GOLD }),
      path("M-9-4Q-10-12-17-8Q-14-20-4-13Q-3-20 2-23L4-13Q14-20 17-8Q10-12 9-4Z", RED),
      mirror(disc(17, -7, 2, GOLD)),
      disc(2, -23, 2, GOLD),
    ],
    1,
    3,
  ),
  at(-32, 123, hound(CREAM), 0.95),
];

const magician = [
  rays(0, 56, 18, HAZE),
  at(-2, 30, LEMNISCATE, 1.4),
  at(
    -2,
    56,
    [
      cape(RED),
      BODIES.robe(CREAM),
      rod("M27-28V2", CREAM, 2),
      star(27, -30, 7, 2, 4, LIGHT),
      arm([23, 8, 27, -8], RED, OLIVE),
      arm([-22, 28, -30, 40], RED, OLIVE),
      head({ skin: OLIVE, hair: INK }),
      line("M-7-5H7", GOLD, 2),
    ],
    1.1,
  ),
  path("M-42 132H42V167H-42Z", TEAL),
  path("M-46 128H46V134H-46Z", GOLD),
  at(-30, 116, EMBLEMS.cups, 0.66),
  at(30, 117, EMBLEMS.pentacles, 0.68),
  at(0, 143, EMBLEMS.swords, 0.95, 90),
  at(0, 157, EMBLEMS.wands, 0.95, -90),
];

const priestess = [
  path("M-34 44H34V156H-34Z", VIOLET),
  sparks([-22, 56], [22, 56], [-24, 76], [24, 76], [30, 22]),
  floor(154, INK),
  pillar(-40, INK),
  pillar(40, CREAM),
  at(
    0,
    58,
    [
      path("M-9-6Q-14 10-20 30H20Q14 10 9-6Z", CREAM),
      BODIES.seated(SKY, BLUE),
      arm([-17, 33, -11, 42], BLUE),
      arm([17, 33, 11, 42], BLUE),
      rod("M-9 37V48M9 37V48", CREAM, 3),
      path("M-8 38H8V47H-8Z", CREAM),
      line("M-5 41H5M-5 44H3"),
      head({ hair: INK, long: true }),
      mirror(path("M2-7Q16-8 17-23Q11-12 2-13Z", LIGHT)),
      disc(0, -15, 7, CREAM),
    ],
    1.1,
  ),
  at(0, 144, CRESCENT, 1.6, -62),
];

const WHEAT =
  line("M0 0V26", GOLD, 1.2) +
  path("M0-16Q6-6 0 4Q-6-6 0-16Z", LIGHT) +
  line("M-2-8 0-6 2-8M-2-3 0-1 2-3", BRONZE, 0.6);

const empress = [
  arch(PINE),
  ground(150, GREEN),
  at(
    0,
    60,
    [
      oval(0, 40, 32, 34, RED),
      halo(0, -2, 17),
      times(7, (i) => at(...polar(25, (i - 3) / 13), star(0, -2, 4.4, 1.8, 5, LIGHT))),
      BODIES.seated(CREAM, TEAL),
      rod("M26 42V12", GOLD, 1.8),
      disc(26, 9, 4, LIGHT),
      arm([18, 34, 26, 30], CREAM, BROWN),
      arm([-18, 33, -9, 42], CREAM, BROWN),
      head({ skin: BROWN, hair: INK, long: true, hat: HATS.diadem }),
    ],
    1.1,
  ),
  mirror(at(45, 134, WHEAT, 1.3), at(36, 144, WHEAT, 1.1)),
  path("M0 163Q-20 149-13 139Q-6 133 0 141Q6 133 13 139Q20 149 0 163Z", RED),
  line(`${ring(0, 147, 3.5)}M0 151V158M-3 155H3`, LIGHT, 1.4),
];

const emperor = [
  rays(0, 60, 18, HAZE),
  path("M-52 100-42 62-24 100H24L42 54 52 88V167H-52Z", BRONZE),
  floor(154, INK),
  at(
    0,
    54,
    [
      path("M-28 86V-6H28V86Z", STONE),
      mirror(
        path("M20 50H34V86H20Z", STEEL),
        disc(27, -4, 7, CREAM),
        line("M27-4q3-1 2 2t-5 0 2-6 7 4"),
        disc(28, 52, 6, CREAM),
      ),
      BODIES.seated(STEEL, RED),
      rod(`M-26 48V18M-32 21h12${ring(-26, 13, 4)}`, GOLD, 2),
      disc(25, 33, 6, GOLD),
      line("M19 33H31M25 33V27"),
      arm([-18, 34, -26, 38], RED, OLIVE),
      arm([18, 34, 25, 41], RED, OLIVE),
      head({ skin: OLIVE, hair: CREAM, beard: true }),
      path("M-9-9Q-10-20 0-20T9-9Z", RED),
      path("M-9-5-13-17-6-12 0-19 6-12 13-17 9-5Z", GOLD),
      disc(0, -22, 2.2, LIGHT),
      tiles("M-7-8H8", RED, 2),
    ],
    1.18,
  ),
];

const KEY = rod(`M0-11V14H5M0 9H4${ring(0, -15, 4)}`, GOLD, 1.8);

const hierophant = [
  pillar(-42, STEEL),
  pillar(42, STEEL),
  floor(140, RED),
  at(0, 54, [
    throne(INK),
    halo(0, -2, 17),
    BODIES.seated(CREAM, RED),
    rod("M24 70V-28M20-22h8M17-16h14M15-10h18", LIGHT, 1.8),
    arm([19, 32, 24, 26], RED),
    rod("M-23 14V7M-20.5 14V7", FAIR, 1.4),
    arm([-21, 31, -22, 16], RED),
    head({ hair: STEEL }),
    path("M-8-4Q-12-22 0-30Q12-22 8-4Z", CREAM),
    rod("M-8-6H8M-8-13H8M-6-20H6M0-30V-36M-3-33H3", GOLD, 1.8),
  ]),
  mirror(at(0, 151, KEY, 0.95, 55), path("M21 167Q21 146 35 146T49 167Z", TEAL), at(35, 138, head(), 0.85)),
];

const lovers = [
  rays(0, 32, 20, HAZE),
  ground(154, GREEN),
  at(0, 33, [halo(0, -1, 15), wings(RED), path("M-4 8-13 15-14 40H14L13 15 4 8Z", VIOLET), head({ hair: GOLD })], 0.78),
  at(-15, 64, CLOUD, 0.9),
  at(15, 64, CLOUD, -0.9),
  at(
    -25,
    88,
    [
      BODIES.robe(CREAM),
      arm([-16, 30, -13, 43], CREAM),
      arm([18, 33, 29, 39], CREAM),
      head({ hair: GOLD, long: true }),
    ],
    0.84,
  ),
  at(
    25,
    88,
    [
      BODIES.tunic(TEAL, CREAM),
      BOOTS,
      arm([16, 30, 13, 43], TEAL, BROWN),
      arm([-18, 33, -29, 39], TEAL, BROWN),
      head({ skin: BROWN, hair: INK }),
    ],
    0.84,
  ),
  path("M0 103Q-14 93-10 86Q-4 81 0 88Q4 81 10 86Q14 93 0 103Z", RED),
];

const chariot = [
  rays(0, 70, 18, HAZE),
  ground(152, BRONZE),
  mirror(rod("M30 36V104", GOLD, 2), oval(42, 120, 7, 24, GOLD), oval(42, 120, 3, 18, INK)),
  path("M-35 40Q-30 18 0 17T35 40Q26 34 18 40Q9 34 0 40Q-9 34-18 40Q-26 34-35 40Z", BLUE),
  sparks([0, 27], [-16, 30], [16, 30]),
  at(0, 62, [
    cape(RED),
    path("M-4 8-13 14-9 40H9L13 14 4 8Z", STEEL),
    star(0, 23, 6, 3, 4, GOLD),
    rod("M21 34V0", LIGHT, 1.6),
    arm([-18, 28, -15, 34], STEEL),
    arm([17, 29, 21, 22], STEEL),
    head({ hat: HATS.crown }),
  ]),
  path("M-35 97H35L31 140H-31Z", CREAM),
  tiles("M-33 101H34", GOLD, 3),
  mirror(path("M3 109H24Q18 118 3 117Z", BLUE)),
  disc(0, 112, 5.5, RED),
  at(-21, 133, [sphinx(STONE), FACE]),
  at(21, 133, [sphinx(CREAM), FACE]),
];

export const EARLY = [fool, magician, priestess, empress, emperor, hierophant, lovers, chariot];
