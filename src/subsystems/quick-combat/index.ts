import type { Subsystem } from "../../engine/catalog";
import { fight } from "./fight";
import { ID } from "./state";
import { veteran } from "./veteran";
import { combatantsOf, quickCombatScreen, roster } from "./window";

export const quickCombat: Subsystem = {
  id: ID,
  icon: "bolt",
  procedures: [fight, veteran],
  screen: quickCombatScreen,
  defaults: (desk) => ({ combatants: combatantsOf(roster.gather(desk)) }),
};
