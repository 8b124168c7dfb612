import { entryUuid, type Backup, type Entry } from "../../backup/file";
import { hasData } from "../../backup/match";
import { rewritesFor, withOwnTab } from "../../backup/plan";
import { diff, same, valueAt, type Tree } from "../../engine/change";
import { attempt } from "../../engine/load";
import { joined, NO_LOCK } from "../../engine/lock";
import { phrase, refuse, type Phrase } from "../../engine/phrase";
import { targetAt } from "../../engine/procedure";
import { haltAll } from "../../engine/run";
import { BOOK, type Store } from "../../engine/world";
import { book } from "../documents";
import { chronicleFolder } from "../journal";
import { saveLock, storedLock } from "../keyring";
import { MODULE } from "../module";
import { asReferee, isReferee, tidySoon } from "../referee";
import { listed, resetSettings } from "../settings";
import { explain } from "../words";
import { download, gather, holders, ourEntries } from "./gather";

/** Between two moves, so that none sees half of it. */
async function betweenMoves(job: (store: Store) => Promise<void>): Promise<void> {
  if (!isReferee()) refuse("backup.refused.notReferee");
  await asReferee(job);
  tidySoon();
}

const rewrite = (store: Store, uuid: string, flags: Tree) => store.write(uuid, diff(store.flags(uuid), flags));

/** Pages that are still there keep what the GM has written on them since. */
async function restoreEntry({ id, name, flags, pages }: Entry): Promise<void> {
  const entry = game.journal.get(id);
  const missing = pages
    .filter((page) => !entry?.pages.has(page.id))
    .map(({ id: _id, content, flags: own, ...page }) => ({
      ...page,
      _id,
      type: "text" as const,
      text: { content },
      ...(Object.keys(own).length > 0 && { flags: { [MODULE]: own } }),
    }));
  if (entry) {
    if (missing.length > 0) await entry.createEmbeddedDocuments("JournalEntryPage", missing, { keepId: true });
    return;
  }
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const folder = valueAt(flags, ["ledgers"]) ? await chronicleFolder() : undefined;
  const data = { _id: id, name, folder, ownership, pages: missing, flags: { [MODULE]: flags } };
  if (!(await JournalEntry.create(data, { keepId: true }))) refuse("core.refused.vetoed");
}

/**
 * Saves what stands now first. Every step sets absolute values, so an import that was cut off is finished by running it
 * again. Gives the documents that could not be written.
 */
export async function restore(backup: Backup, setsClock: boolean): Promise<Phrase[]> {
  const failures: Phrase[] = [];
  await betweenMoves(async (store) => {
    download(gather("all"), "before-import");
    const { lock, settings, worldTime, livePlays, entries } = backup;
    const own = attempt(storedLock).value ?? NO_LOCK;
    // First, so that no secret ever stands here without its key.
    if (lock && !same(joined(own, lock), own)) await saveLock(joined(own, lock));
    for (const entry of entries) await restoreEntry(entry);
    for (const { uuid, flags } of rewritesFor(store, backup)) {
      await rewrite(store, uuid, flags).catch((error: unknown) =>
        failures.push(phrase("backup.failed", { name: store.nameOf(uuid) ?? uuid, reason: explain(error) })),
      );
    }
    const restored = entries.map(entryUuid);
    await store.setLivePlays([
      ...store.livePlays().filter(({ uuid }) => !restored.includes(uuid)),
      ...livePlays.map(targetAt).filter(({ uuid }) => restored.includes(uuid)),
    ]);
    await haltAll(store);
    if (settings) {
      await game.settings.set(MODULE, "off", settings.off);
      for (const key of ["daysPerWeek", "weeksPerMoon"] as const) await game.settings.set(MODULE, key, settings[key]);
    }
    if (setsClock && worldTime !== undefined) await game.time.advance(worldTime - game.time.worldTime);
  });
  return failures;
}

/** Their chronicles stay, as ordinary journal entries. */
export function archive(plays: readonly string[]): Promise<void> {
  return betweenMoves(async (store) => {
    const ended = plays.filter((uuid) => !store.livePlays().some((live) => live.uuid === uuid));
    const backup = gather("plays", ended);
    download(backup);
    for (const entry of backup.entries) await rewrite(store, entryUuid(entry), {});
  });
}

/** What anyone can read without the module is left: journal pages, chat, and actors that it made. */
export function wipe(): Promise<void> {
  return betweenMoves(async (store) => {
    download(gather("all"), "before-removal");
    if (listed("livePlays").length > 0) await store.setLivePlays([]);
    for (const entry of ourEntries()) await rewrite(store, entryUuid(entry), {});
    for (const { uuid } of holders().filter(hasData)) await rewrite(store, uuid, withOwnTab(store, uuid, {}));
    if (book()) await rewrite(store, BOOK, {});
    await resetSettings();
  });
}
