import { isTree, same, valueAt } from "./change";
import { commit, finish, unlist } from "./commit";
import { apply } from "./effects";
import { readHead } from "./ledger";
import { attempt, loadTarget, type Loaded } from "./load";
import { beginTurn } from "./make";
import type { PlayProcedure } from "./procedure";
import { BOOK, type Store, type User } from "./world";

/*
 * What the referee puts right unasked. None of it is history, and unreadable data is passed over.
 */

/** Brings a record's derived flags up to date. */
export async function upkeep(store: Store, user: User, loaded: Loaded): Promise<void> {
  if (loaded.procedure.lifetime !== "record" || !loaded.procedure.upkeep) return;
  const [draft, turn] = beginTurn(store, user, loaded, "");
  loaded.procedure.upkeep(turn);
  for (const effect of draft.effects()) await apply(store, effect);
}

async function adjustPlays(
  store: Store,
  isMeant: (play: PlayProcedure<object>) => unknown,
  adjust: (play: PlayProcedure<object>, draft: Loaded) => void,
): Promise<void> {
  for (const target of store.livePlays()) {
    const play = store.catalog.procedures.find(({ id }) => id === target.procedure);
    if (play?.lifetime !== "play" || !isMeant(play)) continue;
    const loaded = attempt(() => loadTarget(store, target)).value;
    if (!loaded || loaded.head.ended) continue;
    const state = structuredClone(loaded.state);
    adjust(play, { ...loaded, state });
    if (!same(state, loaded.state)) await commit(store, loaded, { id: store.newId(), head: { state } });
  }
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
  for (const uuid of [BOOK, ...store.holders(), ...store.recentChecks()]) {
    const ledgers = valueAt(store.flags(uuid), ["ledgers"]);
    for (const procedure of Object.keys(isTree(ledgers) ? ledgers : {})) {
      const isLeft = attempt(() => readHead(store.flags(uuid), procedure)).value?.pending.length;
      if (isLeft && attempt(() => loadTarget(store, { procedure, uuid })).value)
        await finish(store, user, { procedure, uuid });
    }
  }
}

/** Finishes whatever an earlier referee left, replaces lost cards, and follows the clock. */
export async function tidy(store: Store, user: User): Promise<void> {
  await finishRecords(store, user);
  for (const target of store.livePlays()) {
    if (store.flags(target.uuid) === undefined) await unlist(store, target);
    else if (attempt(() => loadTarget(store, target)).value) await finish(store, user, target);
  }
  for (const each of store.catalog.procedures) {
    if (each.lifetime !== "record" || each.home !== "world" || !each.upkeep || !store.isOn(each.subsystem)) continue;
    const loaded = attempt(() => loadTarget(store, { procedure: each.id, uuid: BOOK })).value;
    if (loaded) await upkeep(store, user, loaded);
  }
  await upkeepPlays(store, user);
}
