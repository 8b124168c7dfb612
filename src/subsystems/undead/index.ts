import type { Subsystem } from "../../engine/catalog";
import { encounter } from "./encounter";
import { graveyard } from "./graveyard";
import { haunting } from "./haunting";
import { sacrament } from "./sacrament";
import { ID } from "./state";
import { undeadScreen } from "./window";

export const undead: Subsystem = {
  id: ID,
  icon: "ghost",
  procedures: [encounter, graveyard, sacrament, haunting],
  screen: undeadScreen,
};
