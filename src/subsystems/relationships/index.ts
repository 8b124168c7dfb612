import { defineSubsystem } from "../../sdk";
import { circle } from "./circle";
import { followUps } from "./follow-ups";
import { keepingBonds } from "./service";
import { ID } from "./state";
import { relationshipsScreen } from "./window";

export const relationships = defineSubsystem({
  id: ID,
  order: 30,
  group: "town",
  icon: "circle-nodes",
  procedures: [circle],
  screen: relationshipsScreen,
  followUps,
  provides: [keepingBonds],
});
