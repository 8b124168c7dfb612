import { defineSubsystem } from "../../sdk";
import { duel } from "./duel";
import { shelf } from "./stakes";
import { ID } from "./state";
import { challengers, duelScreen } from "./window";

export const duelling = defineSubsystem({
  id: ID,
  order: 150,
  group: "fight",
  icon: "diamond",
  procedures: [duel, shelf],
  screen: duelScreen,
  defaults: (client) => ({ duellists: challengers(client).members.map(({ name, uuid }) => ({ name, uuid })) }),
});
