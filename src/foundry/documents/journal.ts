import { valueAt, type Tree } from "../../engine/change";
import type { Target } from "../../engine/definition/procedure";
import { attempt, phrase, refuse, type Phrase } from "../../engine/phrase";
import { ORIGIN } from "../../engine/storage/copies";
import { readHead } from "../../engine/storage/ledger";
import { isLive, loadTarget } from "../../engine/storage/load";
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

export function showChronicle(uuid: string): void {
  const entry = homeAt(uuid);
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
  const isOn = ({ procedure }: Target) =>
    world.catalog.listedProcedures.some(({ id, subsystem }) => id === procedure && world.isOn(subsystem));
  const plays = game.journal.contents
    .toSorted((a, b) => (b._stats.modifiedTime ?? 0) - (a._stats.modifiedTime ?? 0))
    .flatMap((entry) => playIn(entry) ?? [])
    .filter((target) => isOn(target) && !isLive(world, target));
  // The head first, so that no subsystem is loaded for the sake of what has ended.
  const isUnfinished = (target: Target) =>
    readHead(world.flags(target.uuid), target.procedure)?.ended === false && !loadTarget(world, target).head.ended;
  const unfinished = plays.filter((target) => attempt(() => isUnfinished(target)).value);
  return { ended: plays.filter((target) => !unfinished.includes(target)), unfinished };
}
