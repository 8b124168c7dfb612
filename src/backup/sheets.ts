import { Draft } from "../engine/draft";
import type { Deed } from "../engine/facts";
import { recordOf } from "../engine/load";
import type { Store, User, World } from "../engine/world";
import type { Rewrite } from "./plan";

/** What must be done to an actor's sheet for it to agree with these flags. Subsystems that are off count too. */
export function deedsFor(world: World, { uuid, flags }: Rewrite): Deed[] {
  if (!world.actor(uuid)) return [];
  return world.catalog.procedures.flatMap((record) => {
    if (record.lifetime !== "record" || !record.refit) return [];
    const [before, after] = [recordOf(world, record, uuid), recordOf({ ...world, flags: () => flags }, record, uuid)];
    const deed = before && after && record.refit(before, after, world.facts(uuid));
    return deed && world.edits(uuid, deed).length > 0 ? deed : [];
  });
}

/** Before any flag is written: the flags alone know the way back, and a token's may lie over its actor's. */
export async function refitSheets(store: Store, user: User, rewrites: readonly Rewrite[]): Promise<void> {
  const deeds = rewrites.flatMap((each) => deedsFor(store, each).map((deed) => ({ uuid: each.uuid, deed })));
  for (const { uuid, deed } of deeds) {
    const draft = new Draft(store, user, { procedure: "", uuid });
    draft.onSheet(uuid, deed);
    for (const effect of draft.effects()) await store.write(effect.uuid, effect.changes);
  }
}
