import { entryUuid, type Entry } from "../../backup/file";
import { valueAt } from "../../engine/change";
import { chronicleOf } from "../../engine/moves/commit";
import { PAGE } from "../../engine/moves/effect-kinds";
import { attempt } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import { type Store } from "../../engine/world";
import { playIn } from "../documents/journal";
import { chroniclePage, isNoted } from "../documents/pages";
import { viewer } from "../world";

/** Brings our part of an entry's pages into line with its imported state. What people wrote on them stays. */
export async function restorePages(store: Store, saved: Entry, isOtherState: boolean): Promise<void> {
  const entry = game.journal.get(saved.id);
  if (!entry) return;
  for (const { id, flags } of saved.pages) {
    const uuid = `${PAGE}${saved.id}.${id}`;
    if (typeof flags.page === "string" && flags.page !== valueAt(store.flags(uuid), ["page"]))
      await store.write(uuid, [{ path: ["page"], after: flags.page }]);
  }
  const [target, page] = [playIn(entry), chroniclePage(entry)];
  const loaded = isOtherState && target && page && isNoted(page) && attempt(() => loadTarget(store, target)).value;
  if (loaded) await store.writeChronicle(entryUuid(saved), chronicleOf(store, viewer().user, loaded));
}
