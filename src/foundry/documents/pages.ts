import * as v from "valibot";
import { valueAt, type Change } from "../../engine/change";
import type { Chronicle } from "../../engine/definition/procedure";
import { phrase, phraseSchema, refuse, wordSchema, type Phrase } from "../../engine/phrase";
import { audienceSchema, TABLE, type Audience } from "../../engine/secrets/audience";
import { originOf } from "../../engine/storage/copies";
import { MODULE } from "../module";
import { inert, say } from "../words";
import { entryFor, flagsOf, homeAt } from "./homes";
import { disown, disownEntry } from "./ownership";
import { fingerprint, isBlank, printsOf, rewritten } from "./page-text";
import { uuidOf } from "./uuid";

/*
 * Every page of ours is written by `rewrite`, which changes only what the page's flag `written` says that we wrote.
 */

type Page = JournalEntryPage.Implementation;
type Entry = JournalEntry.Implementation;

interface Text {
  name: string;
  html: string;
}

const pageSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    title: phraseSchema,
    order: v.number(),
    entry: v.optional(phraseSchema),
    audience: v.optional(audienceSchema),
    sections: v.array(v.object({ heading: wordSchema, lines: v.array(wordSchema) })),
  }),
);

function htmlOf({ sections }: Chronicle): string {
  return sections
    .filter(({ lines }) => lines.length > 0)
    .map(
      ({ heading, lines }) =>
        `<h2>${inert(heading)}</h2><ul>${lines.map((line) => `<li>${inert(line)}</li>`).join("")}</ul>`,
    )
    .join("");
}

export function noteText(title: Phrase, note: Phrase): Text {
  return { name: say(title), html: `<p>${inert(note)}</p>` };
}

/** Null while the play is still going. */
export function chronicleText(chronicle: Chronicle | null): Text {
  const underWay = noteText(phrase("core.chronicle.page"), phrase("core.chronicle.underWay"));
  return chronicle ? { ...underWay, html: htmlOf(chronicle) } : underWay;
}

const publishedText = (given: v.InferOutput<typeof pageSchema>): Text => ({
  name: say(given.title),
  html: htmlOf(given),
});

/** The fingerprint of the name, and then that of each block. */
function writtenFor({ name, html }: Text): string {
  return [fingerprint(name), ...printsOf(html)].join(" ");
}

const sourceOf = (page: Page) => valueAt(flagsOf(page), ["page"]);

function publishedOn(page: Page) {
  return v.parse(v.fallback(v.optional(pageSchema), undefined), sourceOf(page));
}

/** Release 0.1.0 did not note what it wrote, so that is worked out again. */
function writtenOn(page: Page): string {
  const stored = valueAt(flagsOf(page), ["written"]);
  if (typeof stored === "string") return stored;
  const given = publishedOn(page);
  return writtenFor(given ? publishedText(given) : chronicleText(null));
}

export function newPage(id: string, text: Text, source?: unknown) {
  const flags = { [MODULE]: { written: writtenFor(text), ...(source !== undefined && { page: source }) } };
  return { _id: id, name: text.name, type: "text", text: { content: text.html }, flags } as const;
}

async function addPage(entry: Entry, data: ReturnType<typeof newPage>): Promise<void> {
  await entry.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true });
  const page = entry.pages.get(data._id);
  if (page) await disown(page);
}

/** What the page would be with `text` in place of ours. Without a text, what a person has made of it. */
function merged(page: Page, text?: Text) {
  const [name, ...blocks] = writtenOn(page).split(" ");
  const isRenamed = name !== fingerprint(page.name);
  const content = rewritten(page.text.content ?? "", blocks, text?.html ?? "");
  return { isRenamed, content, written: text ? writtenFor(text) : name };
}

function rewrite(page: Page, text: Text | undefined, source: unknown): Promise<unknown> {
  const { isRenamed, content, written } = merged(page, text);
  return page.update({
    ...(text && !isRenamed && { name: text.name }),
    text: { content },
    ...Object.fromEntries([
      entryFor(["flags", MODULE, "written"], written),
      ...(source === sourceOf(page) ? [] : [entryFor(["flags", MODULE, "page"], source)]),
    ]),
  });
}

/** It has the id of the entry in which the play began, also in a copy of that entry. */
export function chroniclePage(entry: Entry): Page | undefined {
  return entry.pages.get(originOf(flagsOf(entry), uuidOf(entry)));
}

export async function writeChronicle(uuid: string, chronicle: Chronicle | null): Promise<void> {
  const entry = homeAt(uuid);
  if (!(entry instanceof JournalEntry)) return;
  const [page, text] = [chroniclePage(entry), chronicleText(chronicle)];
  await (page ? rewrite(page, text, undefined) : addPage(entry, newPage(originOf(flagsOf(entry), uuid), text)));
}

export const isNoted = (page: Page) => valueAt(flagsOf(page), ["written"]) !== undefined;

/** For a page of 0.1.0, while the state that it was written from still stands. */
export function noteChronicle(page: Page, chronicle: Chronicle | null): Promise<unknown> {
  return page.update({ flags: { [MODULE]: { written: writtenFor(chronicleText(chronicle)) } } });
}

/** The chronicle of a 0.1.0 play in a copy of its entry: the page that begins as ours did, or has an entry's id. */
export function likelyChronicle(entry: Entry, chronicle: Chronicle | null): Page | undefined {
  const ours = printsOf(chronicleText(chronicle).html);
  const pages = entry.pages.filter((page) => sourceOf(page) === undefined);
  return (
    pages.find(({ id }) => game.journal.has(id ?? "")) ??
    pages.find(({ text }) => printsOf(text.content ?? "").some((print) => ours.includes(print)))
  );
}

function locate(uuid: string) {
  const [entryId = "", id = ""] = uuid.split(".");
  const entry = game.journal.get(entryId);
  return { entry, entryId, id, page: entry?.pages.get(id) };
}

/** What our part of a page was written from. */
export function storedPage(uuid: string): unknown {
  const { page } = locate(uuid);
  const source = page && sourceOf(page);
  return source === undefined ? {} : { page: source };
}

/** The page goes, and an entry that was made for it, unless someone has written in them. */
function withdraw(entry: Entry, page: Page): Promise<unknown> {
  const { isRenamed, content } = merged(page);
  if (isRenamed || !isBlank(content)) return rewrite(page, undefined, undefined);
  const name = publishedOn(page)?.entry;
  const isOnlyOurs = entry.pages.size === 1 && name && entry.name === say(name);
  return isOnlyOurs && valueAt(flagsOf(entry), ["isExport"]) === true ? entry.delete() : page.delete();
}

function ownershipFor(audience: Audience = TABLE) {
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return (
    audience !== TABLE && { ownership: { default: NONE, ...Object.fromEntries(audience.map((id) => [id, OBSERVER])) } }
  );
}

export async function writePage(uuid: string, changes: readonly Change[]): Promise<unknown> {
  const { entry, entryId, id, page } = locate(uuid);
  const source = changes.find(({ path }) => path[0] === "page")?.after;
  if (source === undefined) return entry && page && withdraw(entry, page);
  // In a history of 0.1.0, null stands for a page that had been edited. Its text was not kept, so this one stays.
  if (source === null) return page?.update({ flags: { [MODULE]: { written: writtenOn(page), page: null } } });
  const given = v.parse(pageSchema, source);
  if (page) return rewrite(page, publishedText(given), source);
  const data = { ...newPage(id, publishedText(given), source), sort: given.order, ...ownershipFor(given.audience) };
  if (entry) return addPage(entry, data);
  const name = say(given.entry ?? refuse("core.refused.gone"));
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const flags = { [MODULE]: { isExport: true } };
  const made = await JournalEntry.create({ _id: entryId, name, ownership, pages: [data], flags }, { keepId: true });
  return made && disownEntry(made);
}
