import { isTree, type Tree } from "../engine/change";
import type { Catalog } from "../engine/definition/catalog";
import { currentKey, isLocked, repack, type Keys } from "../engine/secrets/box";
import { hasPassphrase, keysOf, NO_LOCK, type Lock } from "../engine/secrets/lock";
import { mustBeUnlocked } from "../engine/secrets/secret";
import { asStored, FOR_GMS, isShut, NOTICE, withSecrets } from "../engine/secrets/secret-flags";
import type { World } from "../engine/world";
import type { Backup, Check } from "./file";

/** A file of 0.1.0 has a whisper's words only as its summary, and one under a passphrase only among its secrets. */
function withNotice({ secret, summary }: Check, flags: Tree): Pick<Check, "flags" | "summary"> {
  const notice = flags[NOTICE];
  if (typeof notice === "string") return { flags, summary: secret ? notice : summary };
  return { flags: secret && !isShut(flags, [NOTICE]) ? { ...flags, [NOTICE]: summary } : flags, summary };
}

/** Not those of actors and users, which a player could have filled with boxes copied from elsewhere. */
export function opened(keys: Keys, backup: Backup, catalog?: Catalog): Backup {
  const open = (flags: Tree): Tree => {
    const whole = withSecrets(() => keys, flags, catalog);
    return isTree(whole) ? whole : flags;
  };
  return {
    ...backup,
    book: backup.book && open(backup.book),
    entries: backup.entries.map((entry) => ({ ...entry, flags: open(entry.flags) })),
    checks: backup.checks.map((check) => ({
      ...check,
      ...withNotice(check, open(check.flags)),
    })),
  };
}

/** A file must open in another world, and never holds a key: its boxes are under the passphrase, or under nothing. */
export function forExport(world: World, lock: Lock, backup: Backup): Backup {
  const keys = world.keys();
  const rings = { ...NO_LOCK, rings: lock.rings, current: hasPassphrase(lock) ? lock.current : null };
  const file = { ...backup, lock: rings };
  if (backup.scope === "rules") return backup;
  if (!hasPassphrase(lock)) return JSON.parse(repack(keys, JSON.stringify(opened(keys, file)), undefined)) as Backup;
  const checks = backup.checks.map((check) => (check.secret ? { ...check, summary: world.say(FOR_GMS) } : check));
  return { ...file, checks };
}

/** The file with its secrets under this world's key, so that an import writes none in the open. */
export function forImport(world: World, backup: Backup): Backup {
  const own = world.keys();
  const keys = { ...own, held: [...own.held, ...keysOf(backup.lock ?? NO_LOCK, {}).held] };
  const whole = opened(keys, backup, world.catalog);
  // Before anything is written, so that a browser with no key refuses the file whole.
  for (const flags of [whole.book ?? {}, ...[...whole.entries, ...whole.checks].map((each) => each.flags)])
    if (isLocked(own)) asStored(world, flags);
  const text = JSON.stringify(whole);
  const key = text.includes("tesbox~") ? mustBeUnlocked(world) : currentKey(own);
  return JSON.parse(repack(keys, text, key)) as Backup;
}
