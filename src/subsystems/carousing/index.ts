import type { Subsystem } from "../../engine/catalog";
import { habits } from "./habits";
import { night } from "./night";
import { ID } from "./state";
import { carousingScreen, roster } from "./window";

export const carousing: Subsystem = {
  id: ID,
  icon: "champagne-glasses",
  procedures: [night, habits],
  screen: carousingScreen,
  defaults: (desk) => ({ revellers: roster.gather(desk).members.map(({ name, uuid }) => ({ name, uuid })) }),
};
