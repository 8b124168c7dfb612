import { defineSubsystem } from "../sdk";
import { compileAll } from "./compile";
import { builderScreen } from "./editor/window";
import { BUILDER, library } from "./library";

export const builder = defineSubsystem({
  id: BUILDER,
  order: Number.MAX_SAFE_INTEGER - 1,
  icon: "screwdriver-wrench",
  isUnlisted: true,
  procedures: [library],
  screen: builderScreen,
  brings: compileAll,
});
