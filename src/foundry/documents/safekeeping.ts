// The campaign's records and a running play have no other home, so a tidy-minded GM must not delete them by accident.
import { isTree, valueAt } from "../../engine/change";
import { LOADING, NOT_LOADED } from "../../engine/definition/catalog";
import { attempt, phrase, type Phrase } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import { notify } from "../words";
import { world } from "../world";
import { CAMPAIGN_MARK, campaignEntry, flagsOf } from "./homes";

/** The records may go once the module's data has been removed. A play that cannot be read cannot be ended, and may go too. */
function objectionTo(entry: JournalEntry.Implementation): Phrase | undefined {
  const [flags, { name }] = [flagsOf(entry), entry];
  if (entry === campaignEntry()) {
    const isFilled = isTree(flags) && Object.keys(flags).some((key) => key !== CAMPAIGN_MARK);
    return isFilled ? phrase("core.book.kept", { name }) : undefined;
  }
  const target = world.livePlays().find(({ uuid }) => uuid === entry.uuid);
  const play = target && world.catalog.listed(target.procedure);
  if (!play) return undefined;
  const { value, problem } = attempt(() => loadTarget(world, target));
  const isRunning = problem ? [LOADING, NOT_LOADED].includes(problem.key) : !value.head.ended;
  if (!isRunning) return undefined;
  return phrase("core.chronicle.kept", { name, subsystem: phrase(`${play.subsystem}.title`) });
}

/** False vetoes the deletion. */
export function mayDeleteEntry(entry: JournalEntry.Implementation): boolean {
  const objection = objectionTo(entry);
  if (objection) notify(objection);
  return !objection;
}

function liesIn(inner: Folder.Implementation | null, folder: Folder.Implementation): boolean {
  return inner !== null && (inner === folder || liesIn(inner.folder, folder));
}

/** The server deletes a folder's contents without asking about each. */
export function mayDeleteFolder(folder: Folder.Implementation, options: object): boolean {
  if (!valueAt(options, ["deleteContents"])) return true;
  return game.journal.filter((entry) => liesIn(entry.folder, folder)).every(mayDeleteEntry);
}
