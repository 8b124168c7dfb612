import { phrase, type ViewScope, type Word } from "../../sdk";
import type { StrifeMove } from "./fight-moves";
import type { Strife } from "./fight-state";
import { nominees, responders } from "./intents";

export function strifeAdvice({ world, state, offer }: ViewScope<Strife, StrifeMove>): Word {
  if (!state.turn) {
    const mayTake = nominees(state).some(([seat]) => offer("take", seat));
    return phrase(mayTake ? "vigor.advice.take" : "vigor.advice.choosing");
  }
  if (!state.turn.intent) return phrase(offer("declare") ? "vigor.advice.declare" : "vigor.advice.declaring");
  const mine = responders({ world }, state).filter(([seat]) => offer("allow", seat));
  if (mine.some(([seat]) => offer("refuse", seat))) return phrase("vigor.advice.refuse");
  return phrase(mine.length > 0 ? "vigor.advice.thwart" : "vigor.advice.thwarting");
}
