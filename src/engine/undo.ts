import { GMS, isGmsAlone, TABLE, type Audience } from "./audience";
import { patched, reversed } from "./change";
import { commit } from "./commit";
import { ownEffects } from "./copies";
import { bornOf, describe, isStamp, stands } from "./effects";
import { inFull } from "./history";
import { readStored } from "./input";
import { historyPath, lineFor, logChanges, newestEntry, wordsOf, type Effect, type Entry } from "./ledger";
import type { Loaded } from "./load";
import { sharingAfter } from "./make";
import { phrase, refuse, type Phrase } from "./phrase";
import { listAlone } from "./take-up";
import type { Store, User } from "./world";

/** The way back for each effect, and the names of values that have changed since and so stay as they are. */
function retrace(store: Store, effects: Entry["effects"]): { back: Effect[]; kept: Phrase[] } {
  const back: Effect[] = [];
  const kept: Phrase[] = [];
  for (const { uuid, changes: all } of effects) {
    const born = bornOf(uuid);
    if (born) {
      if (store.actor(born)) kept.push(describe(store, uuid, all));
      continue;
    }
    const flags = store.flags(uuid);
    const changes = all
      .map((stored) => inFull(flags, stored) ?? stored)
      .filter((change) => !isStamp(change) && !stands(flags, change, "before"));
    const intact = changes.filter((change) => flags !== undefined && stands(flags, change, "after"));
    const moved = changes.filter((change) => !intact.includes(change));
    if (intact.length > 0) back.push({ id: store.newId(), uuid, changes: intact.map(reversed) });
    if (moved.length > 0) kept.push(describe(store, uuid, moved));
  }
  return { back, kept };
}

export async function undo(store: Store, user: User, loaded: Loaded, id: string): Promise<void> {
  const { procedure, target, head, flags } = loaded;
  const entry = newestEntry(flags, procedure.id, head) ?? refuse("core.refused.nothingToUndo");
  const effects = ownEffects(loaded, entry.effects);
  const { back, kept } = retrace(store, effects);
  const what = wordsOf(flags, procedure.id, entry);

  const isRecord = procedure.lifetime === "record";

  const audience = entry.audience ?? (isRecord ? GMS : TABLE);
  const done = phrase("core.undo.done", { name: user.name, what });
  const except = phrase("core.undo.doneExcept", { name: user.name, what, kept });
  // What was left alone may name what the table has never seen.
  const notices: [Audience, Phrase][] =
    kept.length === 0
      ? [[audience, done]]
      : isGmsAlone(audience)
        ? [[GMS, except]]
        : [
            [audience, done],
            [GMS, phrase("core.undo.kept", { kept })],
          ];
  const changes = entry.changes.map((stored) => inFull(head.state, stored) ?? refuse("core.refused.nothingToUndo"));
  const state = isRecord ? loaded.state : readStored(procedure.schema, patched(head.state, changes.map(reversed)));
  if (procedure.lifetime === "play") {
    procedure.halt?.(state);
    procedure.upkeep?.({ world: store, user, target, state });
  }

  // Listed first, so that a referee who drops after the commit leaves a play that the next one looks at.
  if (procedure.lifetime === "play") await listAlone(store, target);
  if (head.ended) await store.writeChronicle(target.uuid, null);
  await commit(store, loaded, {
    id,
    head: {
      step: id,
      height: head.height - 1,
      undoable: head.undoable - 1,
      ended: false,
      audience: sharingAfter(user, loaded),
      state: isRecord ? undefined : state,
      seals: {},
      doubts: head.doubts.filter((doubt) => !effects.some((effect) => effect.id === doubt.id)),
    },
    effects: back,
    bookkeeping: [
      { path: historyPath(procedure.id, head.height) },
      ...logChanges(procedure.id, entry.serial),
      ...logChanges(procedure.id, head.serial + 1, isRecord ? [] : notices.map((notice) => lineFor(...notice))),
    ],
  });

  // A record has no log on a card, so those who saw the move are told in chat.
  if (!isRecord || (procedure.private && kept.length === 0)) return;
  for (const [to, summary] of notices)
    await store.post({ id: store.newId(), by: user, summary, audience: to }).catch(store.unfinished);
}
