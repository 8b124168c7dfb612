import { isTree, same, valueAt } from "../change";
import type { PlayProcedure, Target } from "../definition/procedure";
import { attempt, Refusal } from "../phrase";
import { readHead } from "../storage/ledger";
import { loadTarget, type Loaded } from "../storage/load";
import { CAMPAIGN, type Store, type User } from "../world";
import { startPath } from "./causes";
import { commit, finish, unlist } from "./commit";
import { apply } from "./effects";
import { beginTurn } from "./make";

/*
 * What the referee puts right unasked. None of it is history, and unreadable data is passed over.
 */

/** One that fails, as another module's may, must not hold up the rest. */
async function forEach<Item>(items: readonly Item[], job: (item: Item) => Promise<unknown>): Promise<void> {
  const failures: unknown[] = [];
  for (const item of items)
    await job(item).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      failures.push(error);
    });
  if (failures.length > 0) throw failures[0];
}

/** Brings a record's derived flags up to date. */
export async function upkeep(store: Store, user: User, loaded: Loaded): Promise<void> {
  if (loaded.procedure.lifetime !== "record" || !loaded.procedure.upkeep) return;
  const [transaction, turn] = beginTurn(store, user, loaded, "");
  loaded.procedure.upkeep(turn);
  for (const effect of transaction.effects()) await apply(store, effect);
}

async function adjustPlays(
  store: Store,
  isMeant: (play: PlayProcedure<object>) => unknown,
  adjust: (play: PlayProcedure<object>, copy: Loaded) => void,
): Promise<void> {
  await forEach(store.livePlays(), async (target) => {
    const play = store.catalog.procedures.find(({ id }) => id === target.procedure);
    if (play?.lifetime !== "play" || !isMeant(play)) return;
    const loaded = attempt(() => loadTarget(store, target)).value;
    if (!loaded || loaded.head.ended) return;
    const state = structuredClone(loaded.state);
    adjust(play, { ...loaded, state });
    if (!same(state, loaded.state)) await commit(store, loaded, { id: store.newId(), head: { state } });
  });
}

export function upkeepPlays(store: Store, user: User): Promise<void> {
  return adjustPlays(
    store,
    (play) => play.upkeep && store.isOn(play.subsystem),
    (play, { target, state }) => play.upkeep?.({ world: store, user, target, state }),
  );
}

/** Nobody could move while there was no referee, and the server's time may have restarted, so a new one stops the clocks. */
export function haltAll(store: Store, isMeant: (subsystem: string) => boolean = () => true): Promise<void> {
  return adjustPlays(
    store,
    (play) => play.halt && isMeant(play.subsystem),
    (play, { state }) => play.halt?.(state),
  );
}

/** Finishes every record's and check's interrupted move, wherever it lives. */
async function finishRecords(store: Store, user: User): Promise<void> {
  for (const uuid of [CAMPAIGN, ...store.holders(), ...store.recentChecks()]) {
    const ledgers = valueAt(store.flags(uuid), ["ledgers"]);
    for (const procedure of Object.keys(isTree(ledgers) ? ledgers : {})) {
      const isLeft = attempt(() => readHead(store.flags(uuid), procedure)).value?.pending.length;
      if (isLeft && attempt(() => loadTarget(store, { procedure, uuid })).value)
        await finish(store, user, { procedure, uuid });
    }
  }
}

/** One whose entry was deleted while it ran has settled nothing, so the follow-up that began it is offered again. */
async function forgetPlay(store: Store, target: Target): Promise<void> {
  const path = startPath(target.uuid);
  const before = valueAt(store.flags(CAMPAIGN), path);
  if (before !== undefined) await store.write(CAMPAIGN, [{ path, before, after: undefined }]);
  await unlist(store, target);
}

function finishPlays(store: Store, user: User): Promise<void> {
  return forEach(store.livePlays(), async (target) => {
    if (store.flags(target.uuid) === undefined) await forgetPlay(store, target);
    else if (attempt(() => loadTarget(store, target)).value) await finish(store, user, target);
  });
}

function upkeepRecords(store: Store, user: User): Promise<void> {
  return forEach(store.catalog.procedures, async (each) => {
    if (each.lifetime !== "record" || each.home !== "world" || !each.upkeep || !store.isOn(each.subsystem)) return;
    const loaded = attempt(() => loadTarget(store, { procedure: each.id, uuid: CAMPAIGN })).value;
    if (loaded) await upkeep(store, user, loaded);
  });
}

/** Finishes whatever an earlier referee left, replaces lost cards, and follows the clock. */
export function tidy(store: Store, user: User): Promise<void> {
  return forEach([finishRecords, finishPlays, upkeepRecords, upkeepPlays], (step) => step(store, user));
}
