import { valueAt } from "../../engine/change";
import { entryFor, flagsOf } from "./homes";
import { wasGm } from "./trust";

/*
 * Foundry makes whoever creates a document its owner. A GM has no need of that, and would keep it as a player.
 */

interface Owned {
  ownership: object;
  update(changes: object, options: object): Promise<unknown>;
}

export async function disown(document: Owned): Promise<void> {
  const owners = Object.entries(document.ownership).flatMap(([id, level]) =>
    level === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER && wasGm(id) ? [entryFor(["ownership", id], undefined)] : [],
  );
  if (owners.length > 0) await document.update(Object.fromEntries(owners), { render: false });
}

/** With the pages that we write. One that someone has added stays theirs. */
export async function disownEntry(entry: JournalEntry.Implementation): Promise<void> {
  await disown(entry);
  for (const page of entry.pages) {
    const isOurs = page.id === entry.id || ["written", "page"].some((key) => valueAt(flagsOf(page), [key]));
    if (isOurs) await disown(page);
  }
}
