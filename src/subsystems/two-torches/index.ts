import { defineSubsystem } from "../../sdk";
import { levels, purse } from "./gold";
import { characterTables } from "./lists";
import { monstersIn, morale } from "./morale";
import { ID, reaction, reactions } from "./reaction";
import { recruit } from "./recruit";
import { twoTorchesScreen, whoIsMet } from "./window";

export const twoTorches = defineSubsystem({
  id: ID,
  order: 230,
  icon: "fire",
  procedures: [reaction, reactions.record, morale, recruit, characterTables.record, purse, levels],
  screen: twoTorchesScreen,
  shortcuts: [reaction.id, morale.id, recruit.id],
  defaults(client, procedure) {
    if (procedure === morale.id)
      return { monsters: monstersIn(client).picks.map(({ name, uuid }) => ({ name, uuid })) };
    return procedure === reaction.id ? whoIsMet(client) : {};
  },
});
