import { diff, patched, type Change, type Tree } from "../engine/change";
import { BOOK } from "../engine/world";
import { MODULE } from "./module";

export type Home = Actor.Implementation | JournalEntry.Implementation | ChatMessage.Implementation;

export function book(): JournalEntry.Implementation | undefined {
  return game.journal.get(game.settings.get(MODULE, "book"));
}

/** Only the world's own documents: a compendium's cannot be read at once, nor written. */
export function homeAt(uuid: string): Home | undefined {
  if (uuid === BOOK) return book();
  if (!/^(Actor|Scene|JournalEntry|ChatMessage)(\.\w+)+$/.test(uuid)) return undefined;
  const found: unknown = fromUuidSync(uuid, { strict: false });
  return found instanceof Actor || found instanceof JournalEntry || found instanceof ChatMessage ? found : undefined;
}

export function flagsOf(home: { flags: object }): unknown {
  return Reflect.get(home.flags, MODULE) ?? {};
}

/** Foundry merges an update into what is there, so it is sent each changed leaf, and each removal by name. */
function updateFor(flags: unknown, changes: readonly Change[]): Tree {
  const entries = diff(flags, patched(flags, changes), ["flags", MODULE]).map(({ path, after }): [string, unknown] => {
    if (after !== undefined) return [path.join("."), after];
    if (game.release.generation >= 14) return [path.join("."), _del];
    return [[...path.slice(0, -1), `-=${path.at(-1)}`].join("."), null];
  });
  return Object.fromEntries(entries);
}

export async function writeFlags(home: Home, changes: readonly Change[]): Promise<void> {
  const update = updateFor(flagsOf(home), changes);
  // No sheet shows our flags, and a sheet that renders again loses what its user was typing.
  if (Object.keys(update).length > 0) await home.update(update, { render: false });
}
