import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { inOrder } from "../../sdk/forms";
import { isOwner } from "../../sdk/people";
import type { DreamerMove } from "./index";
import type { Dreamer } from "./state";

/** It goes only by what has been asked and told, never by what was rolled. */
export function dreamerAdvice(scope: ViewScope<Dreamer, DreamerMove>): Phrase {
  if (!isOwner(scope)) return phrase("dreams.advice.watch");
  const { dreams, wondersAtDreams } = scope.state;
  const dream = inOrder(dreams).at(-1)?.[1];
  const isUnread = Object.values(dream?.interpretations ?? {}).some(({ conclusion }) => !conclusion);
  if (scope.user.isGM) {
    if (dream && !dream.text) return phrase("dreams.advice.tell");
    return phrase(isUnread ? "dreams.advice.interpret" : "dreams.advice.roll");
  }
  if (dream && !dream.text) {
    const isAsked = Object.values(dream.questions).some(({ answer }) => !answer);
    return phrase(isAsked ? "dreams.advice.answer" : "dreams.advice.answered");
  }
  if (wondersAtDreams) return phrase("dreams.advice.asked");
  if (!dream) return phrase("dreams.advice.wonder");
  return phrase(isUnread ? "dreams.advice.shared" : "dreams.advice.share");
}
