import type { Target } from "../definition/procedure";
import { originOf } from "../storage/copies";
import type { Loaded } from "../storage/load";
import type { Store, World } from "../world";
import { commit, listAsLive, unlist } from "./commit";

/** The running plays that are the same play as this one, in another entry. */
export function rivalsOf(world: World, target: Target): Target[] {
  const origin = ({ uuid }: Target) => originOf(world.flags(uuid), uuid);
  return world
    .livePlays()
    .filter((play) => play.uuid !== target.uuid && play.procedure === target.procedure)
    .filter((play) => origin(play) === origin(target));
}

/** A play has one timeline, so its twin waits, and can be taken up in turn. */
export async function listAlone(store: Store, target: Target): Promise<void> {
  for (const rival of rivalsOf(store, target)) await unlist(store, rival);
  await listAsLive(store, target);
}

/** Runs an unfinished play that is not listed. */
export async function takeUp(store: Store, loaded: Loaded, id: string): Promise<void> {
  const { procedure, target } = loaded;
  const state = structuredClone(loaded.state);
  if (procedure.lifetime === "play") procedure.halt?.(state);
  // A seal is bound to the entry that it was made in, so those choices are made again.
  await commit(store, loaded, { id, head: { step: id, state, seals: {} } });
  await listAlone(store, target);
}
