import { defineSubsystem } from "../../sdk";
import { fight } from "./fight";
import { capabilityFactors, decisiveTable, injuryTable } from "./house-rules";
import { followUps } from "./outcomes";
import { ID } from "./state";
import { veteran } from "./veteran";
import { combatantsOf, quickCombatScreen, roster } from "./window";

export const quickCombat = defineSubsystem({
  id: ID,
  order: 190,
  icon: "bolt",
  procedures: [fight, veteran, decisiveTable.record, injuryTable.record, capabilityFactors.record],
  screen: quickCombatScreen,
  followUps,
  defaults: (client) => ({ combatants: combatantsOf(roster.gather(client)) }),
});
