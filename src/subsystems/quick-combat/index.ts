import { defineSubsystem } from "../../sdk";
import { fightOffer } from "../../sdk/combat";
import { someone } from "../../sdk/people";
import { fight } from "./fight";
import { capabilityFactors, decisiveTable, injuryTable } from "./house-rules";
import { followUps } from "./outcomes";
import { ID } from "./state";
import { veteran } from "./veteran";
import { combatantsOf, quickCombatScreen, roster } from "./window";

export const quickCombat = defineSubsystem({
  id: ID,
  order: 190,
  group: "fight",
  icon: "bolt",
  procedures: [fight, veteran, decisiveTable.record, injuryTable.record, capabilityFactors.record],
  screen: quickCombatScreen,
  followUps: {
    ...followUps,
    encountered: fightOffer(fight, (_, party, others) => ({
      combatants: [
        ...party.map((each) => ({ ...someone(each), side: "attackers" })),
        ...others.map((each) => ({ ...someone(each), side: "defenders" })),
      ],
    })),
  },
  defaults: (client) => ({ combatants: combatantsOf(roster.gather(client)) }),
});
