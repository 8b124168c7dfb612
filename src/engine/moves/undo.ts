import { patched, reversed } from "../change";
import { readStored } from "../input";
import { phrase, refuse, type Phrase } from "../phrase";
import { GMS, isGmsAlone, TABLE, type Audience } from "../secrets/audience";
import { ownEffects } from "../storage/copies";
import { withoutEventsOf } from "../storage/events";
import { inFull } from "../storage/history";
import { historyPath, lineFor, logChanges, newestEntry, wordsOf } from "../storage/ledger";
import type { Loaded } from "../storage/load";
import type { Store, User } from "../world";
import { commit } from "./commit";
import { sharingAfter } from "./make";
import { retrace } from "./retrace";
import { listAlone } from "./take-up";

export async function undo(store: Store, user: User, loaded: Loaded, id: string): Promise<void> {
  const { procedure, target, head, flags } = loaded;
  const entry = newestEntry(flags, procedure.id, head) ?? refuse("core.refused.nothingToUndo");
  const effects = ownEffects(loaded, entry.effects);
  const { back, kept } = retrace(store, loaded, effects);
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
    effects: back.map((effect) => ({ ...effect, id: store.newId() })),
    bookkeeping: [
      { path: historyPath(procedure.id, head.height) },
      ...withoutEventsOf(flags, entry.id),
      ...logChanges(procedure.id, entry.serial),
      ...logChanges(procedure.id, head.serial + 1, isRecord ? [] : notices.map((notice) => lineFor(...notice))),
    ],
  });

  // A record has no log on a card, so those who saw the move are told in chat.
  if (!isRecord || (procedure.private && kept.length === 0)) return;
  for (const [to, summary] of notices)
    await store.post({ id: store.newId(), by: user, summary, audience: to }).catch(store.unfinished);
}
