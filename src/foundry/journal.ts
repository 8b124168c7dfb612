import { valueAt, type Tree } from "../engine/change";
import { phrase, refuse, type Phrase } from "../engine/phrase";
import type { Chronicle, Target } from "../engine/procedure";
import { flagsOf, homeAt } from "./documents";
import { MODULE } from "./module";
import { inert, say } from "./words";
import { world } from "./world";

const UNDER_WAY = phrase("core.chronicle.underWay");

function page(id: string, name: Phrase, content: string) {
  return { _id: id, name: say(name), type: "text", text: { content } } as const;
}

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
    name: say(title),
    folder: await chronicleFolder(),
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    pages: [page(id, phrase("core.chronicle.page"), `<p>${inert(UNDER_WAY)}</p>`)],
    flags: { [MODULE]: flags },
  };
  if (!(await JournalEntry.create(data, { keepId: true }))) refuse("core.refused.vetoed");
}

/** Outside the chronicles' folder, so that clearing out old plays cannot take it along. */
export async function createBook(): Promise<JournalEntry.Implementation> {
  const entry =
    (await JournalEntry.create({
      name: say(phrase("core.book.name")),
      pages: [page(foundry.utils.randomID(), phrase("core.book.page"), `<p>${inert(phrase("core.book.text"))}</p>`)],
    })) ?? refuse("core.refused.vetoed");
  await game.settings.set(MODULE, "book", entry.id);
  return entry;
}

export function htmlOf({ sections }: Chronicle): string {
  return sections
    .filter(({ lines }) => lines.length > 0)
    .map(
      ({ heading, lines }) =>
        `<h2>${inert(heading)}</h2><ul>${lines.map((line) => `<li>${inert(line)}</li>`).join("")}</ul>`,
    )
    .join("");
}

export async function writeChronicle(uuid: string, chronicle: Chronicle | null): Promise<void> {
  const entry = homeAt(uuid);
  if (!(entry instanceof JournalEntry) || !entry.id) return;
  const content = chronicle ? htmlOf(chronicle) : `<p>${inert(UNDER_WAY)}</p>`;
  const ours = entry.pages.get(entry.id);
  if (ours) await ours.update({ text: { content } });
  else
    await entry.createEmbeddedDocuments("JournalEntryPage", [page(entry.id, phrase("core.chronicle.page"), content)], {
      keepId: true,
    });
}

export function showChronicle(uuid: string): void {
  const entry = homeAt(uuid);
  const sheet = entry instanceof JournalEntry ? entry.sheet : undefined;
  if (sheet instanceof foundry.applications.api.ApplicationV2) void sheet.render({ force: true });
  else sheet?.render(true);
}

/** The newest plays that are no longer live. */
export function endedPlays(most: number): Target[] {
  const live = new Set(world.livePlays().map(({ uuid }) => uuid));
  const plays = world.catalog.procedures.filter(
    ({ lifetime, subsystem }) => lifetime === "play" && world.isOn(subsystem),
  );
  return game.journal.contents
    .flatMap((entry) => {
      const play = live.has(entry.uuid) ? undefined : plays.find(({ id }) => valueAt(flagsOf(entry), ["ledgers", id]));
      return play ? [{ procedure: play.id, uuid: entry.uuid, at: entry._stats.modifiedTime ?? 0 }] : [];
    })
    .sort((a, b) => b.at - a.at)
    .slice(0, most);
}
