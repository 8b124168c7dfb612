import type { Change } from "../change";
import { address, type Chronicle, type Target } from "../definition/procedure";
import { LIMITS } from "../limits";
import { phrase, refuse } from "../phrase";
import { GMS, TABLE } from "../secrets/audience";
import { reaches } from "../storage/copies";
import { headChanges, readLog, stamp, type Effect, type Head } from "../storage/ledger";
import { isLive, loadTarget, type Loaded } from "../storage/load";
import { type Store, type User, type World } from "../world";
import { DRAWN } from "./effect-kinds";
import { apply, stands } from "./effects";

const MOVES_REMEMBERED = 24;

export async function listAsLive(store: Store, target: Target): Promise<void> {
  if (isLive(store, target)) return;
  if (store.livePlays().length >= LIMITS.livePlays) refuse("core.refused.tooManyPlays", { limit: LIMITS.livePlays });
  await store.setLivePlays([...store.livePlays(), target]);
}

export function unlist(store: Store, target: Target): Promise<void> {
  return store.setLivePlays(store.livePlays().filter((play) => address(play) !== address(target)));
}

export interface Commit {
  id: string;
  head: Partial<Head>;
  effects?: Effect[];
  /** History and log entries. */
  bookkeeping?: Change[];
}

/** The write that makes a move count. Effects on the same document ride in it; the others are saved as pending. */
export async function commit(store: Store, loaded: Loaded, made: Commit): Promise<void> {
  const { procedure, target } = loaded;
  const effects = made.effects ?? [];
  if (!effects.every((effect) => reaches(loaded, effect))) throw new Error(`${procedure.id} reaches beyond its home`);
  const head: Head = {
    ...loaded.head,
    ...made.head,
    serial: loaded.head.serial + 1,
    seen: [...loaded.head.seen, made.id].slice(-MOVES_REMEMBERED),
    pending: [...loaded.head.pending, ...effects.filter(({ uuid }) => uuid !== target.uuid)],
  };
  const atHome = effects.filter(({ uuid }) => uuid === target.uuid).flatMap(({ changes }) => changes);
  const bookkeeping = [...(made.bookkeeping ?? []), ...stamp(loaded.flags, procedure)];
  await store.write(target.uuid, [...atHome, ...bookkeeping, ...headChanges(loaded.flags, procedure.id, head)]);
  const saved = loadTarget(store, target);
  const isWhole = saved.head.seen.includes(made.id) && atHome.every((change) => stands(saved.flags, change, "after"));
  if (!isWhole) refuse("core.refused.vetoed");
}

/** Null while the play is still going. */
export function chronicleOf(world: World, user: User, loaded: Loaded): Chronicle | null {
  const { procedure, target, head, flags, state } = loaded;
  if (procedure.lifetime !== "play" || !head.ended) return null;
  const log = { heading: phrase("core.chronicle.log"), lines: readLog(flags, procedure.id, (to) => to === TABLE) };
  return { sections: [...procedure.chronicle({ world, user, target, state }).sections, log] };
}

/** All that follows a commit. Each part first looks whether it is done, so any referee may run it at any time. */
export async function finish(store: Store, user: User, target: Target, alone = false): Promise<void> {
  const loaded = loadTarget(store, target);
  const { procedure, head, flags, state } = loaded;
  // Only a GM can mark a RollTable's rows, and the next to come does so.
  const pending = head.pending.filter(({ uuid }) => alone && uuid.startsWith(DRAWN));
  if (head.pending.length > pending.length) {
    const doubts = [...head.doubts];
    for (const effect of head.pending.filter((each) => !pending.includes(each))) {
      if (reaches(loaded, effect) && !(await apply(store, effect))) doubts.push(effect);
    }
    await store.write(target.uuid, headChanges(flags, procedure.id, { ...head, pending, doubts }));
  }
  if (procedure.lifetime !== "play" || !isLive(store, target)) return;
  const scope = { world: store, user, target, state };
  if (head.ended) {
    await store.writeChronicle(target.uuid, chronicleOf(store, user, loaded));
    await unlist(store, target);
  } else if (store.isOn(procedure.subsystem) && !store.hasCard(target, GMS)) {
    await store.post({ id: store.newId(), by: user, summary: procedure.title(scope), audience: TABLE, card: target });
  }
}
