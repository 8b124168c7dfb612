import * as v from "valibot";
import { valueAt, type Change } from "../engine/change";
import { phraseSchema, refuse, wordSchema } from "../engine/phrase";
import { flagsOf } from "./documents";
import { htmlOf } from "./journal";
import { MODULE } from "./module";
import { say, textOf } from "./words";

const pageSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    title: phraseSchema,
    order: v.number(),
    entry: v.optional(phraseSchema),
    sections: v.array(v.object({ heading: wordSchema, lines: v.array(wordSchema) })),
  }),
);

function locate(uuid: string) {
  const [, entryId = "", id = ""] = uuid.split(".");
  const entry = game.journal.get(entryId);
  return { entry, entryId, id, page: entry?.pages.get(id) };
}

function wordsOf(html: string): string {
  return textOf(html).replace(/\s/g, "");
}

/** What a page was written from. One that a GM has since edited counts as changed, so that an undo leaves it. */
export function storedPage(uuid: string): unknown {
  const { page } = locate(uuid);
  if (!page) return {};
  const source = valueAt(flagsOf(page), ["page"]);
  const parsed = v.safeParse(pageSchema, source);
  const isOurs = parsed.success && wordsOf(htmlOf(parsed.output)) === wordsOf(page.text.content ?? "");
  return { page: isOurs ? source : null };
}

export async function writePage(uuid: string, changes: readonly Change[]): Promise<unknown> {
  const { entry, entryId, id, page } = locate(uuid);
  const source = changes.find(({ path }) => path[0] === "page")?.after;
  const isOnlyPage = entry?.pages.size === 1 && valueAt(flagsOf(entry), ["isExport"]) === true;
  if (source === undefined) return page && (isOnlyPage ? entry.delete() : page.delete());
  const given = v.parse(pageSchema, source);
  const data = {
    name: say(given.title),
    sort: given.order,
    text: { content: htmlOf(given) },
    flags: { [MODULE]: { page: source } },
  };
  if (page) return page.update(data);
  const pages = [{ ...data, _id: id, type: "text" as const }];
  if (entry) return entry.createEmbeddedDocuments("JournalEntryPage", pages, { keepId: true });
  const name = say(given.entry ?? refuse("core.refused.gone"));
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const flags = { [MODULE]: { isExport: true } };
  return JournalEntry.create({ _id: entryId, name, ownership, pages, flags }, { keepId: true });
}
