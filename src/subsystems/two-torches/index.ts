import { defineSubsystem, offerToStart, phrase, targetAt } from "../../sdk";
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
  followUps: {
    encountered: (viewer, meetings, source) =>
      (targetAt(source).procedure === reaction.id ? [] : meetings).map(({ meeting, who, isShared }) => {
        // Never `others`, who may be the GM's secret. Even a secret card can be shared.
        const offers = [offerToStart(viewer, reaction, { who: who.name, secret: !isShared, meeting })];
        return {
          id: "reaction",
          label: phrase("two-torches.followUp.reaction"),
          settles: meeting,
          isFirst: true,
          offers,
        };
      }),
    wavering: (viewer, sides, fight) =>
      sides.map(({ others }) => ({
        id: "morale",
        label: phrase("two-torches.followUp.morale", { count: others.length }),
        offers: [offerToStart(viewer, morale, { monsters: others, fight })],
      })),
  },
  defaults(client, procedure) {
    if (procedure === morale.id)
      return { monsters: monstersIn(client).picks.map(({ name, uuid }) => ({ name, uuid })) };
    return procedure === reaction.id ? whoIsMet(client) : {};
  },
});
