import { isTree, same, valueAt } from "../../engine/change";
import type { Target } from "../../engine/definition/procedure";
import { chronicleOf } from "../../engine/moves/commit";
import { stageOf } from "../../engine/moves/witness";
import { attempt, phrase } from "../../engine/phrase";
import { ORIGIN } from "../../engine/storage/copies";
import { EVENTS } from "../../engine/storage/events";
import { loadTarget } from "../../engine/storage/load";
import type { Store, User } from "../../engine/world";
import { CAMPAIGN_MARK, campaignEntry, flagsOf, writeFlags } from "../documents/homes";
import { playIn } from "../documents/journal";
import { disownEntry } from "../documents/ownership";
import { chroniclePage, isNoted, likelyChronicle, noteChronicle } from "../documents/pages";
import { formerGms, isByGm, isWrittenByPlayer, knownGms } from "../documents/trust";
import { fetched, loadProcedure } from "../loading";
import { MODULE } from "../module";
import { listed } from "../settings";
import { explain, language, notify } from "../words";
import { referee } from "./referee";
import { inTime } from "./store";

/*
 * What the referee puts right after importing, duplicating, demoting and upgrading. Each step first looks whether it is done.
 */

type Entry = JournalEntry.Implementation;

const isOurs = (document: { flags: object }) => isTree(flagsOf(document)) && !same(flagsOf(document), {});

async function keepCampaignEntry(): Promise<void> {
  const entry = campaignEntry();
  if (!entry?.id || isWrittenByPlayer(entry)) return;
  if (game.settings.get(MODULE, "book") !== entry.id) {
    await game.settings.set(MODULE, "book", entry.id);
    notify(phrase("core.book.found", { name: entry.name }), "info");
  }
  if (isOurs(entry)) await writeFlags(entry, [{ path: [CAMPAIGN_MARK], after: true }]);
}

/** A play of 0.1.0 says neither which page is its chronicle, nor what it wrote there. */
async function keepChronicle(store: Store, user: User, entry: Entry): Promise<void> {
  const [target, known] = [playIn(entry), chroniclePage(entry)];
  if (!target || (known ? isNoted(known) : valueAt(flagsOf(entry), [ORIGIN]))) return;
  const { value: chronicle, problem } = attempt(() => chronicleOf(store, user, loadTarget(store, target)));
  if (problem) return;
  const page = known ?? likelyChronicle(entry, chronicle);
  if (page && !isNoted(page)) await noteChronicle(page, chronicle);
  if (page && !known) await writeFlags(entry, [{ path: [ORIGIN], after: page.id }]);
}

/** A play of 0.1.0 has no date in the campaign, so it goes by the day on which its entry was made. */
async function putOnTimeline(store: Store, entry: Entry, target: Target): Promise<void> {
  const loaded = attempt(() => loadTarget(store, target)).value;
  if (!loaded) return;
  const { undatedEvents } = await fetched(import("../../campaign/witness"));
  const order = entry._stats.createdTime ?? 0;
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "long" }).format(order);
  await store.write(target.uuid, undatedEvents(store, stageOf(loaded), order, day));
}

async function keepEntry(store: Store, user: User, entry: Entry): Promise<void> {
  // Any write of ours would make it look trusted.
  if (isWrittenByPlayer(entry)) return;
  const target = valueAt(flagsOf(entry), [EVENTS]) === undefined ? playIn(entry) : undefined;
  if (target) await loadProcedure(target.procedure);
  await keepChronicle(store, user, entry);
  if (target) await putOnTimeline(store, entry, target);
  await disownEntry(entry);
  const writer = entry._stats.lastModifiedBy;
  if (writer && !game.users.get(writer)?.isGM) await writeFlags(entry, [{ path: ["takenFrom"], after: writer }]);
}

/** What a former GM posted for the table becomes the referee's, and what was whispered to the GMs leaves their log. */
async function keepMessages(gms: readonly string[]): Promise<void> {
  const former = formerGms();
  if (former.length === 0) return;
  const updates = game.messages.contents.flatMap((message) => {
    const { author, whisper } = message._source;
    const isPassed = former.includes(author ?? "");
    const others = whisper.filter((id) => !former.includes(id ?? ""));
    const isWhispered = others.length < whisper.length;
    if (!(MODULE in message.flags) || !isByGm(message) || !(isPassed || isWhispered)) return [];
    return {
      _id: message.id,
      author: isPassed ? game.user.id : author,
      whisper: isWhispered ? [...new Set([...others, ...gms])] : whisper,
    };
  });
  if (updates.length > 0) await ChatMessage.updateDocuments(updates);
}

export async function keepHouse(store: Store, user: User): Promise<void> {
  const gms = game.users.contents.flatMap(({ id, isGM }) => (isGM ? id : [])).sort();
  // Oldest first, since ended plays are listed by the time of their last write.
  const entries = game.journal
    .filter(isOurs)
    .sort((a, b) => (a._stats.modifiedTime ?? 0) - (b._stats.modifiedTime ?? 0));
  const steps = [
    ...entries.map((entry) => () => keepEntry(store, user, entry)),
    () => keepMessages(gms),
    keepCampaignEntry,
  ];
  const failures: unknown[] = [];
  for (const step of steps) await inTime(step()).catch((error: unknown) => failures.push(explain(error)));
  // The list vouches for a former GM's writes until they have all been taken over.
  const known = failures.length > 0 ? [...new Set([...knownGms(), ...gms])].sort() : gms;
  if (!same(listed("gms"), known)) await inTime(game.settings.set(MODULE, "gms", known));
}

let isQueued = false;

export function keepHouseSoon(): void {
  if (isQueued || !game.user.isActiveGM) return;
  isQueued = true;
  referee
    .work((store, user) => {
      isQueued = false;
      return keepHouse(store, user);
    })
    .catch(explain)
    .finally(() => (isQueued = false));
}
