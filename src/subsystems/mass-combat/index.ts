import { defineSubsystem, phrase } from "../../sdk";
import { battle } from "./battle";
import { muster, startOptions } from "./setup";
import { ID } from "./state";
import { massCombatScreen } from "./window";

export const massCombat = defineSubsystem({
  id: ID,
  order: 210,
  group: "fight",
  icon: "chess-knight",
  procedures: [battle],
  screen: massCombatScreen,
  followUps: {
    levied: ({ user }, levies) =>
      (user.isGM ? levies : []).map(({ army, soldiers }) => ({
        id: `army ${army}`,
        label: phrase("mass-combat.followUp.army", { count: soldiers }),
        opens: { army: { name: army, weaklings: soldiers } },
      })),
  },
  defaults: (client) => ({ pcs: startOptions(muster(client)).pcs }),
});
