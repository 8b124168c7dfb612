import { currentKey, repack, type Keys } from "../engine/box";
import { isTree, type Tree } from "../engine/change";
import { hasPassphrase, keysOf, NO_LOCK, type Lock } from "../engine/lock";
import { mustBeUnlocked } from "../engine/secret";
import { NOTICE, withSecrets } from "../engine/secret-flags";
import type { World } from "../engine/world";
import type { Backup } from "./file";

/** Not those of actors and users, which a player could have filled with boxes copied from elsewhere. */
function opened(keys: Keys, backup: Backup): Backup {
  const open = (flags: Tree): Tree => {
    const whole = withSecrets(() => keys, flags);
    return isTree(whole) ? whole : flags;
  };
  return {
    ...backup,
    book: backup.book && open(backup.book),
    entries: backup.entries.map((entry) => ({ ...entry, flags: open(entry.flags) })),
    checks: backup.checks.map((check) => ({
      ...check,
      flags: { ...(check.secret && { [NOTICE]: check.summary }), ...open(check.flags) },
    })),
  };
}

/** A file must open in another world, and never holds a key: its boxes are under the passphrase, or under nothing. */
export function forExport(world: World, lock: Lock, backup: Backup): Backup {
  const keys = world.keys();
  const rings = { ...NO_LOCK, rings: lock.rings, current: hasPassphrase(lock) ? lock.current : null };
  const whole = opened(keys, { ...backup, lock: backup.scope === "rules" ? undefined : rings });
  if (hasPassphrase(lock)) return whole;
  return JSON.parse(repack(keys, JSON.stringify(whole), undefined)) as Backup;
}

/** The file with its secrets under this world's key, so that an import writes none in the open. */
export function forImport(world: World, backup: Backup): Backup {
  const own = world.keys();
  const keys = { ...own, held: [...own.held, ...keysOf(backup.lock ?? NO_LOCK, {}).held] };
  const text = JSON.stringify(opened(keys, backup));
  const key = text.includes("tesbox~") ? mustBeUnlocked(world) : currentKey(own);
  return JSON.parse(repack(keys, text, key)) as Backup;
}
