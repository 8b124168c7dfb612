import { isTree, valueAt, type Tree } from "../../engine/change";
import type { Target } from "../../engine/definition/procedure";
import { attempt, phrase, refuse, type Phrase } from "../../engine/phrase";
import { ORIGIN } from "../../engine/storage/copies";
import { seemsEnded } from "../../engine/storage/ledger";
import { loadTarget } from "../../engine/storage/load";
import { numbered } from "../../parts/people/person";
import { todayIn } from "../../parts/time/calendar";
import { ENTRIES, noteRead } from "../changes";
import { MODULE } from "../module";
import { explain, say } from "../words";
import { world } from "../world";
import { CAMPAIGN_MARK, flagsOf, homeAt } from "./homes";
import { disownEntry } from "./ownership";
import { chronicleText, newPage, noteText } from "./pages";
import { uuidOf } from "./uuid";

export async function chronicleFolder(): Promise<string | undefined> {
  const folder =
    game.folders.find((each) => each.type === "JournalEntry" && valueAt(flagsOf(each), ["chronicles"]) === true) ??
    (await Folder.create({
      name: say(phrase("core.chronicle.folder")),
      type: "JournalEntry",
      flags: { [MODULE]: { chronicles: true } },
    }));
  return folder?.id;
}

export async function createPlayEntry(id: string, title: Phrase, flags: Tree): Promise<void> {
  const data = {
    _id: id,
    name: numbered(
      say(phrase("core.chronicle.dated", { title, date: todayIn(world) })),
      game.journal.map(({ name }) => name),
    ),
    folder: await chronicleFolder(),
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    pages: [newPage(id, chronicleText(null))],
    flags: { [MODULE]: { ...flags, [ORIGIN]: id } },
  };
  const entry = (await JournalEntry.create(data, { keepId: true })) ?? refuse("core.refused.vetoed");
  // The play has begun, whatever comes of this. Housekeeping tries it again.
  await disownEntry(entry).catch(explain);
}

/** Outside the chronicles' folder, so that clearing out old plays cannot take it along. */
export async function createCampaignEntry(): Promise<JournalEntry.Implementation> {
  const entry =
    (await JournalEntry.create({
      name: say(phrase("core.book.name")),
      pages: [newPage(foundry.utils.randomID(), noteText(phrase("core.book.page"), phrase("core.book.text")))],
      flags: { [MODULE]: { [CAMPAIGN_MARK]: true } },
    })) ?? refuse("core.refused.vetoed");
  await game.settings.set(MODULE, "book", entry.id);
  await disownEntry(entry).catch(explain);
  return entry;
}

export const showChronicle = (uuid: string) => showEntry(homeAt(uuid));

export function showEntry(entry: unknown): void {
  const sheet = entry instanceof JournalEntry ? entry.sheet : undefined;
  if (sheet instanceof foundry.applications.api.ApplicationV2) void sheet.render({ force: true });
  else sheet?.render(true);
}

/** The play that an entry holds, running or not. */
export function playIn(entry: JournalEntry.Implementation): Target | undefined {
  const ledgers = valueAt(flagsOf(entry), ["ledgers"]);
  const play = world.catalog.listedProcedures.find(({ id, lifetime }) => lifetime === "play" && valueAt(ledgers, [id]));
  return play && { procedure: play.id, uuid: uuidOf(entry) };
}

/** The plays that are not running, newest first. One that has not ended is a copy, or has given way to one. */
export function idlePlays(): { ended: Target[]; unfinished: Target[] } {
  noteRead(ENTRIES);
  const on = world.catalog.listedProcedures.filter(
    ({ lifetime, subsystem }) => lifetime === "play" && world.isOn(subsystem),
  );
  const live = new Set(world.livePlays().map(({ uuid }) => uuid));
  const plays = game.journal.contents
    .flatMap((entry) => {
      const [flags, uuid] = [flagsOf(entry), uuidOf(entry)];
      const ledgers = valueAt(flags, ["ledgers"]);
      const play = isTree(ledgers) && !live.has(uuid) && on.find(({ id }) => id in ledgers);
      if (!play) return [];
      return {
        target: { procedure: play.id, uuid },
        time: entry._stats.modifiedTime ?? 0,
        isOver: seemsEnded(flags, play.id),
      };
    })
    .sort((a, b) => b.time - a.time);
  // No subsystem is loaded for the sake of what has ended.
  const unfinished = plays.filter(
    ({ target, isOver }) => !isOver && attempt(() => !loadTarget(world, target).head.ended).value,
  );
  const targetOf = ({ target }: { target: Target }) => target;
  return {
    ended: plays.filter((each) => !unfinished.includes(each)).map(targetOf),
    unfinished: unfinished.map(targetOf),
  };
}
