import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { readInput } from "../../engine/input";
import { attempt, phrase, refuse } from "../../engine/phrase";
import { isLocked } from "../../engine/secrets/box";
import { hasPassphrase, keysBehind, ringsBeyond, withPassphrase, type Lock } from "../../engine/secrets/lock";
import { mustBeUnlocked } from "../../engine/secrets/secret";
import { folderPath } from "../files";
import { TesseraeWindow } from "../windows/window";
import { notify } from "../words";
import { world } from "../world";
import { lookForKeys, withFiled } from "./key-keeper";
import { keepKeys, keys, ownKeys, saveLock, storedLock } from "./keyring";

const passphraseSchema = v.object({ passphrase: v.string() });
const newSchema = v.object({ ...passphraseSchema.entries, again: v.string(), understood: v.boolean() });

/** Stretching a passphrase takes a while, in which another GM may have changed the lock. */
async function replaceLock(before: Lock, after: Lock): Promise<void> {
  if (storedLock().current !== before.current) refuse("secrets.refused.overtaken");
  await saveLock(after);
}

const ACTS: Record<string, (payload: Tree) => Promise<void> | void> = {
  async set(payload) {
    const { passphrase, again, understood } = readInput(newSchema, payload, "secrets");
    if (passphrase !== again) refuse("secrets.refused.different");
    if (!understood) refuse("secrets.refused.notUnderstood");
    const before = storedLock();
    const made = await withPassphrase(before, ownKeys(), passphrase);
    // First, so that no lock is ever saved whose key this browser could not keep.
    keepKeys(made.keys);
    await replaceLock(before, made.lock);
  },
  async unlock(payload) {
    const { passphrase } = readInput(passphraseSchema, payload, "secrets");
    const found = await keysBehind(storedLock(), passphrase);
    keepKeys({ ...ownKeys(), ...found });
    const lock = storedLock();
    if (!(String(lock.current) in found)) await saveLock({ ...lock, isSwept: false });
  },

  leave: () => keepKeys({}),

  look: lookForKeys,

  async drop() {
    mustBeUnlocked(world);
    const [before, own] = [storedLock(), ownKeys()];
    await replaceLock(before, { ...(await withFiled(before, own)), rings: ringsBeyond(before, own) });
  },
};

function view() {
  const held = keys();
  const { value: lock, problem } = attempt(storedLock);
  if (!lock) return { problem };
  const [isSet, isShut] = [hasPassphrase(lock), isLocked(held)];
  return {
    isSet,
    isShut,
    folder: folderPath(),
    trouble: !(isSet && isShut) && held.problem,
    isSweeping: lock.current !== null && !lock.isSwept,
    hasLost: !(isSet && isShut) && ringsBeyond(lock, { ...lock.open, ...ownKeys() }).length > 0,
  };
}

let opened: TesseraeWindow | undefined;

export async function openPassphrase(): Promise<TesseraeWindow> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  opened ??= new TesseraeWindow(
    { name: "secrets", title: "secrets.title", icon: "key", size: { width: 460, height: 600 } },
    {
      fragment: () => ({ template: "window", view: { id: "secrets", template: "secrets/window", view: view() } }),
      async act(name, _, payload) {
        await ACTS[name]?.(payload);
        notify(phrase(`secrets.done.${name}`), "info");
      },
    },
  );
  return opened.show();
}
