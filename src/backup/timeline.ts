// A whole campaign's file is one moment of it. What an import leaves must not be part that moment and part another.
import { dayOf } from "../engine/clock";
import { unlist } from "../engine/commit";
import { attempt, loadTarget } from "../engine/load";
import { Refusal } from "../engine/phrase";
import { address, type Target } from "../engine/procedure";
import { run } from "../engine/run";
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

/** As the GM would, so that its chronicle is written. One that cannot take a move just stops running. */
export async function endPlay(store: Store, user: User, target: Target): Promise<void> {
  const step = attempt(() => loadTarget(store, target)).value?.head.step ?? "";
  const request = { id: store.newId(), version: store.version, at: address(target), step, subject: "", payload: {} };
  await run(store, user, { ...request, move: "abandon" }).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (store.livePlays().some(({ uuid }) => uuid === target.uuid)) await unlist(store, target);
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
