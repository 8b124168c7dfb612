import { defineSubsystem, offerToStart } from "../../sdk";
import { controls } from "../../sdk/forms";
import { castActs, casting, castView, mineIn, screen } from "../../sdk/windows";
import { attempt, attemptForm, ownFactors, poolView } from "./attempt";
import { ID, POOLS } from "./rules";

const attemptScreen = screen({
  size: { width: 480, height: 440 },
  ...casting,
  acts: castActs,
  view(client, draft) {
    const cast = castView(client, "scores", draft);
    const uuid = cast.actor ?? null;
    return {
      cast,
      deed: controls(ID, attemptForm).deed,
      pools: POOLS.map((pool) => poolView({ factors: {}, thrown: null }, pool)),
      weigh: offerToStart(client, attempt, { uuid }),
      plain: offerToStart(client, attempt, { uuid, isPlain: true }),
    };
  },
});

export const successSafety = defineSubsystem({
  id: ID,
  order: 140,
  group: "road",
  icon: "dice-d20",
  procedures: [attempt, ownFactors.record],
  screen: attemptScreen,
  shortcuts: [attempt.id],
  defaults: (client) => ({ uuid: mineIn(client)[0] ?? null }),
});
