import type { SheetChange } from "../engine/facts";
import { Transaction } from "../engine/moves/transaction";
import { recordOf } from "../engine/storage/load";
import type { Store, User, World } from "../engine/world";
import type { Rewrite } from "./plan";

/** What must be done to an actor's sheet for it to agree with these flags. Subsystems that are off count too. */
export function sheetChangesFor(world: World, { uuid, flags }: Rewrite): SheetChange[] {
  if (!world.actor(uuid)) return [];
  return world.catalog.procedures.flatMap((record) => {
    if (record.lifetime !== "record" || !record.refit) return [];
    const [before, after] = [recordOf(world, record, uuid), recordOf({ ...world, flags: () => flags }, record, uuid)];
    const sheetChange = before && after && record.refit(before, after, world.facts(uuid));
    return sheetChange && world.edits(uuid, sheetChange).length > 0 ? sheetChange : [];
  });
}

/** Before any flag is written: the flags alone know the way back, and a token's may lie over its actor's. */
export async function refitSheets(store: Store, user: User, rewrites: readonly Rewrite[]): Promise<void> {
  const sheetChanges = rewrites.flatMap((each) =>
    sheetChangesFor(store, each).map((sheetChange) => ({ uuid: each.uuid, sheetChange })),
  );
  for (const { uuid, sheetChange } of sheetChanges) {
    const transaction = new Transaction(store, user, { procedure: "", uuid });
    transaction.onSheet(uuid, sheetChange);
    for (const effect of transaction.effects()) await store.write(effect.uuid, effect.changes);
  }
}
