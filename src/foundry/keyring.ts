import * as v from "valibot";
import type { Keys } from "../engine/box";
import { valueAt } from "../engine/change";
import { readStored } from "../engine/input";
import { mustBeKnownFormat } from "../engine/ledger";
import { attempt } from "../engine/load";
import { keysOf, keysSchema, lockSchema, NO_LOCK, type Lock, type StoredKeys } from "../engine/lock";
import { refuse } from "../engine/phrase";
import { changed, KEYS, noteRead } from "./changes";
import { MODULE } from "./module";

/** Not a client setting, which would be shared by every world and user of this browser. */
function slot(): string {
  return `${MODULE}.keys.${game.world.id}.${game.user.id}`;
}

export function storedLock(): Lock {
  const text = game.settings.get(MODULE, "lock");
  if (!text) return NO_LOCK;
  const { value, problem } = attempt(() => {
    const parsed = readStored(v.pipe(v.string(), v.parseJson()), text.replace(/^lock:/, ""));
    mustBeKnownFormat(valueAt(parsed, ["format"]), 1);
    return readStored(lockSchema, parsed);
  });
  return value ?? refuse("secrets.refused.damaged", { reason: problem });
}

/** With a prefix, since Foundry may parse a text setting that looks like JSON. */
export async function saveLock(lock: Lock): Promise<void> {
  await game.settings.set(MODULE, "lock", `lock:${JSON.stringify(lock)}`);
}

export function ownKeys(): StoredKeys {
  if (!game.user.isGM) return {};
  return v.parse(v.fallback(v.pipe(v.string(), v.parseJson(), keysSchema), {}), localStorage.getItem(slot()));
}

export function keepKeys(keys: StoredKeys): void {
  try {
    localStorage.setItem(slot(), JSON.stringify(keys));
  } catch {
    refuse("secrets.refused.noStorage");
  }
  changed(KEYS);
}

/** A lock that cannot be read keeps every browser from making secrets, and hides none that it can open. */
export function keys(): Keys {
  noteRead(KEYS);
  return keysOf(attempt(storedLock).value ?? { ...NO_LOCK, current: "damaged" }, ownKeys());
}

export function watchOtherTabs(): void {
  window.addEventListener("storage", ({ key }) => key === slot() && changed(KEYS));
}
