// What people do in Foundry's journal and its sidebar.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const idOf = (at) => at.split(".")[1];
export const entryOf = (host, at) => host.world.journal.find(({ _id }) => _id === idOf(at));
export const pageOf = (host, at, id = idOf(at)) => entryOf(host, at)?.pages.find(({ _id }) => _id === id);

/** The markup as Foundry's editor gives it back: a paragraph in each item, no classes, an empty last paragraph. */
export const saved = (html) =>
  html
    .replace(/<span class="tes-plain">(.*?)<\/span>/g, "$1")
    .replace(/<li>(?!<p>)(.*?)<\/li>/gs, "<li><p>$1</p></li>")
    .replace(/<\/(h2|ul)>(?!\n)/g, "$&\n")
    .replace(/(<p><\/p>)?$/, "<p></p>");

/** Calls a method of a document, as a page's user. */
export const call = (page, uuid, method, ...args) =>
  page.evaluate(
    async ([uuid, method, args]) => (await fromUuidSync(uuid)[method](...args))?.uuid,
    [uuid.replace(/^.*@/, ""), method, args],
  );

export const pageUuid = (at, id = idOf(at)) => `JournalEntry.${idOf(at)}.JournalEntryPage.${id}`;

export function edit(page, host, at, id, change) {
  return call(page, pageUuid(at, id), "update", { "text.content": saved(change(pageOf(host, at, id).text.content)) });
}

/** Gives the copy's address. */
export async function duplicate(page, at, name) {
  return at.replace(/[^@]*$/, await call(page, at, "clone", { name }, { save: true, addSource: true }));
}

/** A folder with this world in it, for `openTable`. Changing a world on its way there is working with the module off. */
export function folderWith(world) {
  const folder = mkdtempSync(path.join(tmpdir(), "saved-world-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "world.json"), JSON.stringify(world));
  return folder;
}

export const firstRelease = () => JSON.parse(readFileSync(new URL("../worlds/0.1.0.json", import.meta.url), "utf8"));
