// A whole campaign's file is one moment of it. What an import leaves must not be part that moment and part another.
import { dayOf } from "../engine/clock";
import type { Target } from "../engine/definition/procedure";
import { commit, finish, unlist } from "../engine/moves/commit";
import { attempt } from "../engine/phrase";
import { loadTarget } from "../engine/storage/load";
import type { Store, User, World } from "../engine/world";
import { entryUuid, type Backup } from "./file";

/** In seconds. Calendar modules run the clock in real time. */
const DRIFT = 600;

/** The running plays that the file has never heard of. One that a player wrote last could not be saved first. */
export function playsEndedBy(world: World, { scope, entries }: Backup): Target[] {
  const known = new Set(entries.map(entryUuid));
  return world
    .livePlays()
    .filter(({ uuid }) => scope === "all" && !known.has(uuid) && world.playerHand(uuid) !== "wrote");
}

/** For good, since an undo would set it beside the play that has its people now. One that cannot be read just stops. */
export async function endPlay(store: Store, user: User, target: Target): Promise<void> {
  const loaded = attempt(() => loadTarget(store, target)).value;
  if (!loaded) return unlist(store, target);
  const id = store.newId();
  await commit(store, loaded, { id, head: { step: id, ended: true, undoable: 0, seals: {} } });
  await finish(store, user, target);
}

/** How far the file's clock is from this world's. Records are dated by it, and those from the future would never age. */
export function clockGap(world: World, { worldTime }: Backup): { isAhead: boolean; days: number } | undefined {
  const clock = world.clock();
  if (worldTime === undefined || Math.abs(worldTime - clock.now) < DRIFT) return undefined;
  return { isAhead: worldTime > clock.now, days: Math.abs(dayOf(clock, worldTime) - dayOf(clock)) };
}

/** The GM may let the time since the file stand, but not keep a clock that has yet to reach it. */
export function timeAfter(world: World, backup: Backup, turnsBack: boolean): number | undefined {
  const gap = clockGap(world, backup);
  return gap && (gap.isAhead || turnsBack) ? backup.worldTime : undefined;
}
