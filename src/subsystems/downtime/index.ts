import type { Subsystem } from "../../engine/catalog";
import { weeks } from "./party";
import { restLimits, rests } from "./rests";
import { routine } from "./routine";
import { ID } from "./state";
import { downtimeScreen, membersOf, unplaced } from "./window";

export const downtime: Subsystem = {
  id: ID,
  icon: "hourglass-half",
  procedures: [weeks, routine, rests],
  screen: downtimeScreen,
  defaults: (desk) => ({ members: membersOf(unplaced(desk)) }),
  restLimits,
};
