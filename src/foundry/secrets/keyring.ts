import * as v from "valibot";
import { valueAt } from "../../engine/change";
import { readStored } from "../../engine/input";
import { attempt, phrase, refuse, type Phrase } from "../../engine/phrase";
import type { Keys } from "../../engine/secrets/box";
import type { Lock, StoredKeys } from "../../engine/secrets/lock";
import {
  hasPassphrase,
  keysOf,
  keysSchema,
  LOCK_FORMAT,
  lockSchema,
  NO_LOCK,
  ringsBeyond,
} from "../../engine/secrets/lock";
import { mustBeKnownFormat } from "../../engine/storage/ledger";
import { changed, KEYS, noteRead } from "../changes";
import { folderPath } from "../files";
import { MODULE } from "../module";

/** Not a client setting, which would be shared by every world and user of this browser. */
function slot(): string {
  return `${MODULE}.keys.${game.world.id}.${game.user.id}`;
}

export function storedLock(): Lock {
  const text = game.settings.get(MODULE, "lock");
  if (!text) return NO_LOCK;
  const { value, problem } = attempt(() => {
    const parsed = readStored(v.pipe(v.string(), v.parseJson()), text.replace(/^lock:/, ""));
    mustBeKnownFormat(valueAt(parsed, ["format"]), LOCK_FORMAT);
    return readStored(lockSchema, parsed);
  });
  return value ?? refuse("secrets.refused.damaged", { reason: problem });
}

/** With a prefix, since Foundry may parse a text setting that looks like JSON. */
export async function saveLock(lock: Lock): Promise<void> {
  await game.settings.set(MODULE, "lock", `lock:${JSON.stringify(lock)}`);
}

/** What this tab last found in the world's folder. Undefined until it has looked. */
interface Folder {
  keys: StoredKeys;
  damaged: string[];
  refusal?: Phrase;
}
let folder: Folder | undefined;

export const folderFound = () => folder;

export function noteFolder(found: Folder): void {
  folder = found;
  changed(KEYS);
}

export function ownKeys(): StoredKeys {
  if (!game.user.isGM) return {};
  const kept = v.parse(v.fallback(v.pipe(v.string(), v.parseJson(), keysSchema), {}), localStorage.getItem(slot()));
  return { ...kept, ...folder?.keys };
}

export function keepKeys(keys: StoredKeys): void {
  try {
    localStorage.setItem(slot(), JSON.stringify(keys));
  } catch {
    refuse("secrets.refused.noStorage");
  }
  changed(KEYS);
}

/** For a GM who has been made a player. */
export function forgetKeys(): void {
  folder = undefined;
  localStorage.removeItem(slot());
}

function problemWith(lock: Lock, held: StoredKeys): Phrase | undefined {
  const lacks = (id: string | null) => id === null || !(id in held);
  if (hasPassphrase(lock) && lacks(lock.current)) return phrase("secrets.problem.passphrase");
  if (folder?.refusal && (lacks(lock.current) || lock.filed.some(lacks)))
    return phrase(lock.current === null ? "secrets.problem.noPlace" : "secrets.problem.unreachable", {
      reason: folder.refusal,
    });
  if (folder && lock.filed.some(lacks))
    return phrase(folder.damaged.length > 0 ? "secrets.problem.damaged" : "secrets.problem.missing", {
      folder: folderPath(),
    });
  return ringsBeyond(lock, held).length > 0 ? phrase("secrets.problem.earlier") : undefined;
}

/** A lock that cannot be read keeps every browser from making secrets, and hides none that it can open. */
export function keys(): Keys {
  noteRead(KEYS);
  const { value: lock, problem } = attempt(storedLock);
  const own = ownKeys();
  if (!lock) return { ...keysOf(NO_LOCK, own), problem };
  if (!game.user.isGM) return { current: lock.current, held: [] };
  return { ...keysOf(lock, own), problem: problemWith(lock, { ...lock.open, ...own }) };
}

export function watchOtherTabs(): void {
  window.addEventListener("storage", ({ key }) => key === slot() && changed(KEYS));
}
