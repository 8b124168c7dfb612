import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { ownChoices } from "../../sdk/dice";
import type { BattleMove } from "./battle";
import { isStalled, moverOf } from "./rules";
import { GM, SIDES, type Battle } from "./state";
import { armyName } from "./story";

export function battleAdvice({ user, state, seal, offer }: ViewScope<Battle, BattleMove>): Phrase {
  if (state.ending) return phrase(user.isGM ? "mass-combat.advice.fates" : "mass-combat.advice.over");
  const mover = moverOf(state);
  if (!mover) {
    const { count, areSealed } = ownChoices({ seal }, SIDES);
    if (count === 0) return phrase("mass-combat.advice.arranging");
    return phrase(areSealed ? "mass-combat.advice.sealed" : "mass-combat.advice.arrange");
  }
  if (state.pause) return phrase(offer("resume") ? "mass-combat.advice.resume" : "mass-combat.advice.paused");
  if (isStalled(state, mover)) return phrase("mass-combat.advice.stuck");
  // The GM may move for anyone, but is advised only for their own armies.
  const own = SIDES.filter((side) => state[side].commander === user.id || (user.isGM && state[side].commander === GM));
  if (own.includes(mover)) return phrase(state.freeMoves > 0 ? "mass-combat.advice.free" : "mass-combat.advice.move");
  return own.length > 0
    ? phrase("mass-combat.advice.wait")
    : phrase("mass-combat.advice.watch", { army: armyName(state, mover) });
}
