import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { moonOf } from "../../sdk/time";
import type { HeartMove } from "./heart";
import { daysToDespair, moonSavesDue } from "./rules";
import type { Heart } from "./state";

/** The most pressing thing comes first. */
export function heartAdvice({ world, user, state, offer }: ViewScope<Heart, HeartMove>): Phrase {
  const { heart, trueLove: love, lovesickness: sickness } = state;
  if (love?.isCureOffered) return phrase(offer("consent") ? "true-love.advice.cure" : "true-love.advice.cureWatch");
  if (heart.meeting) return phrase(offer("save") ? "true-love.advice.save" : "true-love.advice.saveWatch");
  if (sickness)
    return phrase(daysToDespair(sickness, world.clock()) > 0 ? "true-love.advice.sick" : "true-love.advice.despair");
  if (love?.grief) {
    const isDue = moonSavesDue(state, world.clock(), moonOf(world)) > 0 && offer("moonSave");
    return phrase(isDue ? "true-love.advice.moon" : "true-love.advice.grief");
  }
  if (love?.marriage) return phrase("true-love.advice.married");
  if (love) return phrase(user.isGM ? "true-love.advice.loveGm" : "true-love.advice.love");
  if (heart.lastSave?.isSaved) return phrase("true-love.advice.unmoved");
  if (user.isGM) return phrase("true-love.advice.meet");
  return phrase(offer("setCriteria") ? "true-love.advice.criteria" : "true-love.advice.free");
}
