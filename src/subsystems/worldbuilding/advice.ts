import { phrase, type Phrase, type ViewScope } from "../../sdk";
import { speakersIn } from "./beliefs";
import type { LoreMove } from "./lore";
import type { Lore } from "./state";

export function loreAdvice({ world, user, state }: ViewScope<Lore, LoreMove>): Phrase {
  const { isOpen, players, mode } = state.worldbuilding;
  if (players.length === 0) return phrase(user.isGM ? "worldbuilding.advice.begin" : "worldbuilding.advice.notBegun");
  if (!isOpen) return phrase(user.isGM ? "worldbuilding.advice.reveal" : "worldbuilding.advice.closed");
  if (user.isGM) return phrase("worldbuilding.advice.decide");
  const mine = speakersIn(world, state).find((speaker) => speaker.user.id === user.id);
  if (!mine) return phrase("worldbuilding.advice.watch");
  if (mine.toWait === 0) return phrase("worldbuilding.advice.post");
  return mode === "online"
    ? phrase("worldbuilding.waitOnline", { count: mine.toWait })
    : phrase("worldbuilding.advice.wait");
}
