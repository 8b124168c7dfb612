import { BRONZE, CREAM, GOLD, INK, LIGHT, RED, STEEL } from "./palette.js";
import { disc, group, line, mirror, path, rod, star, tiles } from "./shapes.js";

/** A horse stepping to the left, with its saddle near (2, -8) and its hooves at y = 45. */
export const horse = (cloth, mane = GOLD) =>
  group(
    path("M30-7Q46-12 45 6Q43 20 48 30Q35 26 37 8Q38 0 33-1Z", mane),
    path("M8 10 14 27 7 39 4 45H11L20 27 22 10ZM-24 10-21 28V40L-24 45H-16V28L-12 12Z", STEEL),
    path("M-27-36Q-10-42-7-28Q-1-24-3-18Q2-13-1-7L-14-8Z", mane),
    path(
      "M-31-42-30-34Q-35-31-38-25L-46-14Q-46-9-41-9L-36-13Q-30-14-28-19Q-25-12-29-3L-29 2-41 6Q-44 8-43 12L-38 26-32 23-37 13-23 13Q-2 19 15 13Q17 22 25 27L23 40 20 45H28L31 26Q28 21 33 12Q39-2 28-8Q18-12 6-7Q-4-5-9-12Q-13-32-25-35Z",
      CREAM,
    ),
    path("M-10-9Q2-4 18-10L20 15Q4 21-11 16Z", cloth),
    tiles("M-9 13Q4 18 19 12", GOLD, 2.2),
    line("M-42-18-37-13-27-32M-37-13Q-22-4-10-20M-28 1Q-18 4-11-2", RED, 1.4),
    disc(-34, -26, 0.9, INK),
  );

/** A hound sitting with its muzzle raised to the right; its paws are at y = 16. */
export const hound = (colour) =>
  group(
    path("M-9 14Q-20 12-18 1Q-15 9-8 9Z", colour),
    path(
      "M-10 16Q-13 4-3-3L-2-9-8-13-1-14 3-17 11-22 12-19 8-15 13-16 12-13 7-9Q10-2 7 4V13L10 16H3L2 8-1 13 1 16Z",
      colour,
    ),
    disc(3, -13.5, 0.5, INK),
  );

/** A seated lion that looks out of the card; the origin is the middle of its face. */
export const LION = group(
  rod("M22 42Q36 38 29 22", GOLD, 2),
  path("M29 24Q22 19 27 12Q34 18 29 24Z", BRONZE),
  path("M-12 10-12 40Q-17 41-16 46H24Q32 24 12 8Z", GOLD),
  line("M-4 24V46M5 24V40Q9 41 8 46M21 28Q10 30 14 41L11 46"),
  star(0, 1, 23, 17.5, 14, BRONZE),
  mirror(disc(9, -10, 3.6, GOLD)),
  path("M0-12Q13-12 11 1L6 13Q0 17-6 13L-11 1Q-13-12 0-12Z", GOLD),
  path("M-3 10Q0 18 3 10Z", RED),
  mirror(path("M0 4Q7 3 7 8Q4 13 0 9Z", CREAM), line("M8-4 3-3 2 3"), line("M5-2.5h1", INK, 1.8)),
  path("M-3 3H3L0 7Z", INK),
);

/** A couchant sphinx from the front; the head is left for the caller. */
export const sphinx = (colour) =>
  group(
    path("M-11 8H11L13 28H-13Z", colour),
    path("M-14 30Q-14 22-8 22T-2 30ZM14 30Q14 22 8 22T2 30Z", colour),
    path("M-7-11H7L14 5 9 17 5 9H-5L-9 17-14 5Z", LIGHT),
    line("M-9-5H9M-11 0H11M-12 5H12M-10 10h3M7 10h3", BRONZE, 1.6),
    path("M-6.5-5H6.5Q8 8 0 9Q-8 8-6.5-5Z", colour),
  );
