import { defineSubsystem } from "../../sdk";
import { bonds } from "../../sdk/people";
import { ownActions } from "./own-actions";
import { weeks } from "./party";
import { restLimits, rests } from "./rests";
import { routine } from "./routine";
import { ID } from "./state";
import { downtimeScreen, membersOf, unplaced } from "./window";

export const downtime = defineSubsystem({
  id: ID,
  order: 10,
  group: "between",
  icon: "hourglass-half",
  procedures: [weeks, routine, rests, ownActions.record],
  screen: downtimeScreen,
  defaults: (client) => ({ members: membersOf(unplaced(client)) }),
  restLimits,
  uses: [bonds],
});
