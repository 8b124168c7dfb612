import { pathOfAbsent } from "../../backup/absent";
import { checkUuid, entryUuid, type Backup, type Entry } from "../../backup/file";
import { isSuperseded, mendsFor, stillGone, type Gone } from "../../backup/gone";
import { hasData } from "../../backup/match";
import { rewritesFor, withOwnTab } from "../../backup/plan";
import { refitSheets } from "../../backup/sheets";
import { endPlay, playsEndedBy, timeAfter } from "../../backup/timeline";
import { diff, same, valueAt, type Tree } from "../../engine/change";
import { targetAt } from "../../engine/definition/procedure";
import { listAsLive } from "../../engine/moves/commit";
import { haltAll } from "../../engine/moves/tidy";
import { phrase, refuse, type Phrase } from "../../engine/phrase";
import { GMS, TABLE } from "../../engine/secrets/audience";
import { joined } from "../../engine/secrets/lock";
import { asStored } from "../../engine/secrets/secret-flags";
import { EVENTS } from "../../engine/storage/events";
import { CAMPAIGN, type Store, type User } from "../../engine/world";
import { areRecords, campaignEntry } from "../documents/homes";
import { chronicleFolder, createCampaignEntry } from "../documents/journal";
import { createMessage } from "../documents/messages";
import { MODULE } from "../module";
import { keepHouseSoon } from "../referee/housekeeping";
import { referee } from "../referee/referee";
import { ownKeys, saveLock, storedLock } from "../secrets/keyring";
import { changeOff, listed, resetSettings } from "../settings";
import { explain } from "../words";
import { world } from "../world";
import { download, gather, ourChecks, ourEntries, storedHolders } from "./gather";
import { restorePages } from "./pages";

/** Between two moves, so that none sees half of it. */
async function betweenMoves(job: (store: Store, user: User) => Promise<void>): Promise<void> {
  if (!referee.isHere) refuse("backup.refused.notReferee");
  await referee.work(job);
  keepHouseSoon();
  referee.tidySoon();
}

/** A token cannot drop what shows through from its sidebar actor, so it keeps that. */
function rewrite(store: Store, uuid: string, flags: Tree): Promise<void> {
  const base = store.flags(store.actor(uuid)?.token?.base ?? "");
  const changes = diff(store.flags(uuid), flags);
  return store.write(
    uuid,
    changes.filter(({ path, after }) => after !== undefined || valueAt(base, path) === undefined),
  );
}

/** The typings brand these numbers, which the file's schema has checked. */
const levels = (ownership: Record<string, number>) => ownership as Record<string, CONST.DOCUMENT_OWNERSHIP_LEVELS>;

/** Adds an entry or pages that are gone. */
async function restoreEntry({ id, name, ownership, flags, pages }: Entry): Promise<void> {
  // A spare copy of the campaign's records must not be taken for them.
  if (areRecords(flags) && !campaignEntry()) await createCampaignEntry();
  const entry = game.journal.get(id);
  const missing = pages
    .filter((page) => !entry?.pages.has(page.id))
    .map(({ id: _id, content, flags: own, ...page }) => ({
      ...page,
      _id,
      ownership: levels(page.ownership),
      type: "text" as const,
      text: { content },
      ...(Object.keys(own).length > 0 && { flags: { [MODULE]: own } }),
    }));
  if (entry) {
    if (missing.length > 0) await entry.createEmbeddedDocuments("JournalEntryPage", missing, { keepId: true });
    return;
  }
  const folder = valueAt(flags, ["ledgers"]) ? await chronicleFolder() : undefined;
  const data = {
    _id: id,
    name,
    folder,
    ownership: levels(ownership),
    pages: missing,
    flags: { [MODULE]: asStored(world, flags) },
  };
  if (!(await JournalEntry.create(data, { keepId: true }))) refuse("core.refused.vetoed");
}

/**
 * Saves what stands now first. Every step sets absolute values, so an import that was cut off is finished by running it
 * again. The plan is made in its turn, since it may start from the world as it stands. Gives the documents that could not be written.
 */
export async function restore(plan: () => Backup, turnsBack: boolean): Promise<Phrase[]> {
  const failures: Phrase[] = [];
  await betweenMoves(async (store, user) => {
    const [backup, before] = [plan(), gather("all")];
    const held = [
      CAMPAIGN,
      ...before.holders.filter(hasData).map(({ uuid }) => uuid),
      ...before.entries.map(entryUuid),
      ...before.checks.map(checkUuid),
    ];
    const empty = rewritesFor(store, backup).flatMap(({ uuid }) => (held.includes(uuid) ? [] : uuid));
    download({ ...before, empty: [...new Set([...before.empty, ...empty])] }, "before-import");
    const { lock, settings, livePlays, entries } = backup;
    const both = lock && joined(storedLock(), ownKeys(), lock);
    // First, so that no secret ever stands here without its key.
    if (both && !same(both, storedLock())) await saveLock(both);
    for (const play of playsEndedBy(store, backup)) await endPlay(store, user, play);
    // What was a spare copy of the records when the file was saved may be the records by now.
    const rewrites = rewritesFor(store, backup).filter(({ uuid }) => uuid !== campaignEntry()?.uuid);
    await refitSheets(store, user, rewrites);
    for (const entry of entries) await restoreEntry(entry);
    for (const check of backup.checks)
      if (!game.messages.has(check.id)) await createMessage({ ...check, audience: check.secret ? GMS : TABLE });
    for (const { uuid, flags } of rewrites) {
      await rewrite(store, uuid, flags).catch((error: unknown) =>
        failures.push(phrase("backup.failed", { name: store.nameOf(uuid) ?? uuid, reason: explain(error) })),
      );
    }
    const restored = entries.map(entryUuid);
    await store.setLivePlays([
      ...store.livePlays().filter(({ uuid }) => !restored.includes(uuid) && !backup.empty.includes(uuid)),
      ...livePlays.map(targetAt).filter(({ uuid }) => restored.includes(uuid)),
    ]);
    const rewritten = rewrites.map(({ uuid }) => uuid);
    for (const entry of entries) await restorePages(store, entry, rewritten.includes(entryUuid(entry)));
    await haltAll(store);
    if (settings) {
      await changeOff(() => settings.off);
      for (const key of ["daysPerWeek", "weeksPerMoon"] as const) await game.settings.set(MODULE, key, settings[key]);
    }
    const time = timeAfter(store, backup, turnsBack);
    if (time !== undefined) await game.time.advance(time - game.time.worldTime);
  });
  return failures;
}

/** Only what has gone. Running it again finishes it, since a play's entry is made last. */
export function bringBack(lost: Gone): Promise<void> {
  return betweenMoves(async (store, user) => {
    const gone = stillGone(store, lost);
    if (gone.book && store.playerHand(CAMPAIGN) === "wrote") refuse("backup.refused.bookWritten");
    const mends = mendsFor(store, gone);
    await refitSheets(store, user, mends);
    for (const { uuid, flags } of mends) await rewrite(store, uuid, flags);
    for (const entry of gone.entries) {
      const plays = gone.livePlays.map(targetAt).filter(({ uuid }) => uuid === entryUuid(entry));
      const isOver = isSuperseded(store, gone, entry);
      for (const play of plays) await listAsLive(store, play);
      await restoreEntry(entry);
      await rewrite(store, entryUuid(entry), entry.flags);
      if (isOver) for (const play of plays) await endPlay(store, user, play);
    }
    if (gone.entries.length > 0) await haltAll(store);
  });
}

export function forgetAbsent(uuid: string): Promise<void> {
  return betweenMoves(async (store) => {
    if (store.playerHand(CAMPAIGN) === "wrote") refuse("backup.refused.bookWritten");
    await store.write(CAMPAIGN, [{ path: pathOfAbsent(uuid) }]);
  });
}

/** Their chronicles stay, as ordinary journal entries, and so does their place on the timeline. */
export function archive(plays: readonly string[]): Promise<void> {
  return betweenMoves(async (store) => {
    const ended = plays.filter((uuid) => !store.livePlays().some((live) => live.uuid === uuid));
    for (const uuid of ended) await rewrite(store, uuid, { [EVENTS]: valueAt(store.flags(uuid), [EVENTS]) });
  });
}

/** What anyone can read without the module is left: journal pages, chat, and actors that it made. */
export function wipe(): Promise<void> {
  return betweenMoves(async (store, user) => {
    const emptied = storedHolders()
      .filter(hasData)
      .map(({ uuid }) => ({ uuid, flags: withOwnTab(store, uuid, {}) }));
    await refitSheets(store, user, emptied);
    if (listed("livePlays").length > 0) await store.setLivePlays([]);
    for (const entry of ourEntries()) await rewrite(store, entryUuid(entry), {});
    for (const { uuid, flags } of emptied) await rewrite(store, uuid, flags);
    for (const check of ourChecks()) await rewrite(store, checkUuid(check), {});
    if (campaignEntry()) await rewrite(store, CAMPAIGN, {});
    await resetSettings();
  });
}
