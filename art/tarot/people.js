// Frontal figures in the manner of an icon. The origin is the middle of the face and the feet are near y = 85.
import { BRONZE, CREAM, FAIR, GOLD, INK, LIGHT, RED, SKY, STEEL } from "./palette.js";
import { disc, flat, group, line, mirror, oval, path, rod, tiles } from "./shapes.js";

export const FACE = group(
  line("M-5.2-1.8Q-3-3.2-1-1.6V3H1M1.4-1.8Q3-3.2 5.2-1.8M-1.7 5.5Q0 6.4 1.7 5.5", INK, 0.6),
  line("M-3.5 .1h.6M2.9 .1h.6", INK, 1.4),
);

export const HATS = {
  crown: path("M-8-5-11-18-5-12 0-21 5-12 11-18 8-5Z", GOLD) + disc(0, -9, 1.8, RED),
  diadem: path("M-8-5-12-14-6-11-5-17-2-13 0-20 2-13 5-17 6-11 12-14 8-5Q0-8-8-5Z", CREAM) + disc(0, -10, 1.7, RED),
  cap: (colour) => path("M3-9Q5-22 19-21Q16-11 3-9Z", CREAM) + path("M-10-4Q-13-13 0-13Q12-12 10-4Q0-7-10-4Z", colour),
  helm:
    path("M0-11Q2-26 19-17Q11-16 14-8Q7-15 0-11Z", RED) + path("M-9 7V-3Q-9-12 0-14Q9-12 9-3V7L6 8V-3H-6V8Z", STEEL),
};

export function head({ skin = FAIR, hair = BRONZE, long = false, beard = false, hat = "" } = {}) {
  return group(
    long ? path("M-9-2Q-9-11 0-11T9-2Q9 8 13 19Q7 22 4 11H-4Q-7 22-13 19Q-9 8-9-2Z", hair) : oval(0, -2, 9, 9, hair),
    path("M-7-2Q-2-4 0-7Q2-4 7-2Q7 8 0 9Q-7 8-7-2Z", skin),
    beard && path("M-7 1Q-5 6 0 3.6Q5 6 7 1Q9 13 0 20Q-9 13-7 1Z", hair),
    FACE,
    hat,
  );
}

/** An arm from the shoulder on the elbow's side, through the elbow, to the hand. */
export function arm([elbowX, elbowY, x, y], colour, skin = FAIR, width = 6) {
  return rod(`M${Math.sign(elbowX) * 10} 17 ${elbowX} ${elbowY} ${x} ${y}`, colour, width) + disc(x, y, 3.2, skin);
}

export const BODIES = {
  robe: (colour) =>
    group(
      mirror(path("M2 80H9L12 87H2Z", GOLD)),
      path("M-4 8-12 14-9 36-19 82Q0 86 19 82L9 36 12 14 4 8Z", colour),
      line("M-5 40-10 76M5 40 10 76M0 40V77", INK, 0.5),
      tiles("M-17 79Q0 83 18 79", GOLD, 2.4),
      rod("M-8 36H8M-7 13Q0 21 7 13", GOLD, 2.4),
    ),
  seated: (colour, cloak) =>
    group(
      path("M-4 8-16 13Q-24 40-29 82H29Q24 40 16 13L4 8Z", cloak),
      mirror(path("M3 78H10L13 86H3Z", GOLD)),
      path("M-9 12-9 40Q-20 43-19 53L-16 80H16L19 53Q20 43 9 40L9 12Z", colour),
      line("M-17 52Q-10 48-7 56L-9 78M17 52Q10 48 7 56L9 78", INK, 0.5),
      path("M-3 18H3V80H-3ZM-4 8-14 13Q0 30 14 13L4 8Z", GOLD),
      tiles("M0 24V79M-10 14Q0 24 11 13", RED, 2),
    ),
  tunic: (colour, hose, legs = "M-5 50-6 82M5 50 9 66 7 82") =>
    group(
      rod(legs, hose, 6),
      path("M-4 8-12 14-9 36-15 54Q0 59 15 54L9 36 12 14 4 8Z", colour),
      tiles("M-13 51Q0 56 14 51M0 20V34", GOLD, 2.4),
      rod("M-8 36H8M-7 13Q0 21 7 13", GOLD, 2.4),
    ),
};

export const BOOTS = path("M-10 76H-2V87H-16Q-15 83-10 82ZM4 76H12L11 82Q16 83 17 87H3Z", BRONZE);
export const cape = (colour) => path("M-12 12Q-24 40-25 68Q0 62 25 68Q24 40 12 12Z", colour);

export const wings = (colour = SKY) =>
  mirror(
    path("M8 16Q20 12 22-2Q30-16 46-20Q48-8 42 0L46 0Q44 12 36 16L40 18Q36 28 27 29L29 33Q20 42 8 38Z", colour),
    line("M42 0 28 8M36 16 24 19M27 29 18 28"),
    flat(path("M9 17Q21 13 23-1Q30-13 42-17Q30-4 27 10Q22 24 9 28Z", LIGHT)),
  );

export const throne = (colour) =>
  group(
    path("M-27 86V-2L-20-8H20L27-2V86Z", colour),
    mirror(path("M25-6H31V86H25Z", GOLD), disc(28, -9, 4.2, LIGHT), tiles("M28-2V84", BRONZE, 2)),
  );

export const SKULL = group(
  path("M-9-1Q-9-11 0-11T9-1Q9 4 5 5V10H-5V5Q-9 4-9-1Z", CREAM),
  mirror(oval(3.8, -1, 2.3, 2.6, INK)),
  line("M-1 4 0 2 1 4ZM-2.5 7V10M0 7V10M2.5 7V10"),
);
