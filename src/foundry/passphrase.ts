import * as v from "valibot";
import { isLocked } from "../engine/box";
import type { Tree } from "../engine/change";
import { readInput } from "../engine/input";
import { attempt } from "../engine/load";
import { keysBehind, ringsBeyond, withoutPassphrase, withPassphrase, type Lock } from "../engine/lock";
import { phrase, refuse } from "../engine/phrase";
import { mustBeUnlocked, sweep } from "../engine/secret";
import { BOOK } from "../engine/world";
import { KEYS, onChanges, REFEREE } from "./changes";
import { book, everyActor } from "./documents";
import { keepKeys, keys, ownKeys, saveLock, storedLock, watchOtherTabs } from "./keyring";
import { asReferee } from "./referee";
import { TesseraeWindow } from "./window";
import { explain, notify } from "./words";
import { world } from "./world";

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
    if (lock.current === null) await saveLock(withoutPassphrase(lock, found));
    else if (!(lock.current in found)) await saveLock({ ...lock, isSwept: false });
  },
  leave: () => keepKeys({}),
  drop() {
    mustBeUnlocked(world);
    return saveLock(withoutPassphrase(storedLock(), ownKeys()));
  },
};

function view() {
  const isShut = isLocked(keys());
  const { value: lock, problem } = attempt(storedLock);
  if (!lock) return { problem };
  const isSet = lock.current !== null;
  return {
    isSet,
    isShut,
    isSweeping: !lock.isSwept,
    hasLost: !isShut && ringsBeyond(lock, { ...lock.open, ...ownKeys() }).length > 0,
  };
}

let opened: TesseraeWindow | undefined;

export async function openPassphrase(): Promise<TesseraeWindow> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  opened ??= new TesseraeWindow(
    { name: "secrets", title: "secrets.title", icon: "key", size: { width: 460, height: 600 } },
    {
      piece: () => ({ template: "window", view: { id: "secrets", template: "secrets/window", view: view() } }),
      async act(name, _, payload) {
        await ACTS[name]?.(payload);
        notify(phrase(`secrets.done.${name}`), "info");
      },
    },
  );
  return opened.show();
}

/** Everything that can hold a secret. */
function homes(): string[] {
  const entries = game.journal.filter((entry) => entry !== book());
  // Writing to an entry that a player has written to would make it look trusted again.
  const trusted = [BOOK, ...entries.map(({ uuid }) => uuid)].filter((uuid) => world.playerHand(uuid) !== "wrote");
  return [...trusted, ...everyActor().map(({ uuid }) => uuid)];
}

function sweepIfDue(): Promise<void> {
  return asReferee(async (store) => {
    const lock = attempt(storedLock).value;
    if (!lock || lock.isSwept || isLocked(keys())) return;
    for (const uuid of homes()) await sweep(store, uuid);
    if (storedLock().current === lock.current) await saveLock({ ...storedLock(), isSwept: true });
  });
}

export function startKeeping(): void {
  watchOtherTabs();
  onChanges((changes) => {
    if (changes.has(KEYS) || changes.has(REFEREE)) sweepIfDue().catch(explain);
  });
}
