import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { fortunesOf } from "./morning-moves";
import type { NightMove } from "./night";
import { plays } from "./party-moves";
import type { Night } from "./state";

export function nightAdvice(scope: ViewScope<Night, NightMove>): Phrase {
  const { state, user } = scope;
  const mine = state.revellers.filter(({ seat }) => plays(scope, seat));
  if (state.turn !== null) {
    if (plays(scope, state.turn)) return phrase("carousing.advice.turn");
    if (mine.length === 0) return phrase("carousing.advice.watch");
    return phrase(mine.some(({ status }) => status === "in") ? "carousing.advice.wait" : "carousing.advice.asleep");
  }
  const isUntold = mine.some(({ seat }) => fortunesOf(state, seat).some(([id]) => !state.tales[id]?.meaning));
  if (user.isGM) return phrase(isUntold ? "carousing.advice.tell" : "carousing.advice.finish");
  return phrase(isUntold ? "carousing.advice.guess" : "carousing.advice.listen");
}
