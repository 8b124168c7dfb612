import { phrase, type ViewScope, type Word } from "../../sdk";
import { opponentsOf, standing } from "../../sdk/combat";
import { brawlerAt, undecided } from "./blows";
import type { MeleeMove } from "./moves";
import type { Melee } from "./state";

export function meleeAdvice({ state, offer }: ViewScope<Melee, MeleeMove>): Word {
  const { blow, turn, interruption } = state;
  if (blow) {
    if (undecided(state).some(([seat]) => offer("block", seat))) return phrase("melee.advice.block");
    return phrase(offer("scrap", blow.on) ? "melee.advice.scrap" : "melee.advice.blow");
  }
  if (interruption) {
    if (offer("resume")) return phrase("melee.advice.resume");
    const isOrdered = standing(state).some(([seat]) => offer("comply", seat));
    return phrase(isOrdered ? "melee.advice.comply" : "melee.advice.interrupted");
  }
  if (!turn || !offer("pass")) return phrase("melee.advice.watch");
  const hasQuarry = opponentsOf(state, brawlerAt(state, turn.seat)).length > 0;
  return phrase(hasQuarry ? "melee.advice.attack" : "melee.advice.noQuarry");
}
