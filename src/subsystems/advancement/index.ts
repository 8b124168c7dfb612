import { CAMPAIGN, defineSubsystem } from "../../sdk";
import { castScreen, panel } from "../../sdk/windows";
import { followUps } from "./follow-ups";
import { advancementRule, ID, marks } from "./marks";

export const advancement = defineSubsystem({
  id: ID,
  order: 130,
  group: "between",
  icon: "pencil",
  procedures: [marks, advancementRule],
  followUps,
  screen: castScreen({ width: 760, height: 620 }, marks, "marks", (client) => ({
    rule: client.user.isGM && panel(client, advancementRule, CAMPAIGN),
  })),
});
