import * as v from "valibot";
import type { Subsystem } from "../../engine/catalog";
import { screen, type Desk } from "../../engine/screen";
import { offerToStart } from "../../engine/sight";
import { actsFor } from "../../engine/world";
import { castActs, castOptions, castView, openingActor, type Casting } from "../../parts/cast";
import { controls } from "../../parts/field";
import { attempt, attemptForm, ownFactors, poolView } from "./attempt";
import { ID, POOLS } from "./rules";

function whoTries(desk: Desk): string | null {
  const uuids = [...desk.selected().map(({ uuid }) => uuid), desk.character() ?? null];
  return uuids.find((uuid) => uuid !== null && actsFor(desk.world, desk.user, uuid)) ?? null;
}

const attemptScreen = screen({
  size: { width: 480, height: 440 },
  options: v.object(castOptions),
  open: (desk, { actor }, earlier: Casting | undefined): Casting => ({ actor: openingActor(desk, actor, earlier) }),
  acts: castActs,
  view(desk, draft) {
    const cast = castView(desk, "scores", draft);
    const uuid = cast.actor ?? null;
    return {
      cast,
      ownFactors: ownFactors.panel(desk),
      deed: controls(ID, attemptForm).deed,
      pools: POOLS.map((pool) => poolView({ factors: {}, thrown: null }, pool)),
      weigh: offerToStart(desk, attempt, { uuid }),
      plain: offerToStart(desk, attempt, { uuid, isPlain: true }),
    };
  },
});

export const successSafety: Subsystem = {
  id: ID,
  icon: "dice-d20",
  procedures: [attempt, ownFactors.record],
  screen: attemptScreen,
  shortcuts: [attempt.id],
  defaults: (desk) => ({ uuid: whoTries(desk) }),
};
