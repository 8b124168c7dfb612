import type { Facts } from "../engine/facts";
import { readDnd5e } from "./dnd5e";
import type { ActorData } from "./read";

const READERS = new Map([["dnd5e", readDnd5e]]);

/** In a system that we cannot read there are no facts, and the windows ask for them. */
export function readFacts(system: string, actor: ActorData): Facts {
  return READERS.get(system)?.(actor) ?? {};
}

/** Outside dnd5e the types vary, and some systems have only one, so there a player's ownership decides. */
export function isCharacter(system: string, type: string, hasPlayer: boolean): boolean {
  return system === "dnd5e" ? type === "character" : hasPlayer;
}
