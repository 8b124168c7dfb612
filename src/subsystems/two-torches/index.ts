import type { Subsystem } from "../../engine/catalog";
import { ID, reaction, reactions } from "./reaction";
import { twoTorchesScreen, whoIsMet } from "./window";

export const twoTorches: Subsystem = {
  id: ID,
  icon: "fire",
  procedures: [reaction, reactions.record],
  screen: twoTorchesScreen,
  shortcuts: [reaction.id],
  defaults: (desk) => ({ who: whoIsMet(desk) }),
};
