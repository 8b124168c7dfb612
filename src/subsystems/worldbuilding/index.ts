import { CAMPAIGN, defineSubsystem, look, NO_PAYLOAD, v } from "../../sdk";
import { actsOf, panel, screen } from "../../sdk/windows";
import { lore } from "./lore";
import { ID, secretTruth } from "./state";
import { storyOf } from "./story";
import { voice } from "./voice";

const worldbuildingScreen = screen({
  size: { width: 860, height: 660 },
  options: v.object({}),
  open: () => ({}),
  acts: {
    /** The clipboard is the one place to which secret truths can go without reaching every browser. */
    copy: actsOf<object>()({
      payload: NO_PAYLOAD,
      run(_, __, client) {
        const { state } = look(client, lore, CAMPAIGN);
        const story = storyOf(
          client.world,
          state,
          ({ revealed, secret }) => revealed ?? secretTruth.peek(client, secret ?? undefined),
        );
        const texts = story.sections.map(({ heading, lines }) => [
          client.say(heading),
          ...lines.map((line) => `- ${client.say(line)}`),
        ]);
        return client.copy(texts.map((lines) => lines.join("\n")).join("\n\n"));
      },
    }),
  },
  view: (client) => ({ lore: panel(client, lore, CAMPAIGN) }),
});

export const worldbuilding = defineSubsystem({
  id: ID,
  order: 80,
  group: "between",
  icon: "earth-europe",
  procedures: [lore, voice],
  screen: worldbuildingScreen,
});
