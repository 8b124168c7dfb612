import pLimit from "p-limit";
import { same } from "../../engine/change";
import { attempt, phrase } from "../../engine/phrase";
import { GMS } from "../../engine/secrets/audience";
import { isLocked } from "../../engine/secrets/box";
import { hasPassphrase, newKey, type Lock, type StoredKeys } from "../../engine/secrets/lock";
import { sweep } from "../../engine/secrets/secret";
import { CAMPAIGN, type Store, type User } from "../../engine/world";
import { KEYS, onChanges, USERS } from "../changes";
import { campaignEntry } from "../documents/homes";
import { isOurWhisper, sweepWhisper } from "../documents/messages";
import { formerGms } from "../documents/trust";
import { keepHouse } from "../referee/housekeeping";
import { referee } from "../referee/referee";
import { explain } from "../words";
import { world } from "../world";
import { filedKeys, fileKeys } from "./key-files";
import {
  folderFound,
  forgetKeys,
  keepKeys,
  keys,
  noteFolder,
  ownKeys,
  saveLock,
  storedLock,
  watchOtherTabs,
} from "./keyring";

/*
 * Keeps the key for the GM's secrets with nothing to set up. Every GM's tab fetches it from the world's folder, and
 * the referee makes one when there is none that is both at hand and known to GMs alone.
 */

const inTurn = pLimit(1);
const lastLook = () => inTurn(() => undefined);
/** The lock's files as they were at the last look. */
let lookedFor: string | undefined;

const filedNow = () => attempt(storedLock).value?.filed.join() ?? "";

function noteRefusal(error: unknown): undefined {
  noteFolder({ keys: {}, damaged: [], ...folderFound(), refusal: explain(error) });
}

async function look(): Promise<void> {
  try {
    const found = await filedKeys();
    const filed = attempt(storedLock).value?.filed ?? [];
    // This browser's copy is the spare for a file that has gone, and the file for a browser that is cleared.
    const spare = Object.entries(ownKeys()).filter(([id]) => filed.includes(id) && !(id in found.keys));
    noteFolder(found);
    attempt(() => keepKeys(ownKeys()));
    if (spare.length > 0) await fileKeys(Object.fromEntries(spare));
  } catch (error) {
    noteRefusal(error);
  }
}

export function lookForKeys(): Promise<void> {
  lookedFor = filedNow();
  return inTurn(look);
}

/** Resolves once this tab has fetched the keys, and made one if that is its job. A move waits for the same. */
export async function keysSettled(): Promise<void> {
  await lastLook();
  await referee.work(() => Promise.resolve());
}

const gmIds = () => world.users().flatMap(({ id, isGM }) => (isGM ? id : []));

/** Files these keys, and gives the lock that says so. Nothing is encrypted under a key that has not been read back. */
export async function withFiled(lock: Lock, added: StoredKeys): Promise<Lock> {
  await fileKeys(added);
  const found = folderFound();
  noteFolder({ keys: { ...found?.keys, ...added }, damaged: found?.damaged ?? [] });
  attempt(() => keepKeys(ownKeys()));
  const filed = [...new Set([...lock.filed, ...Object.keys(added)])];
  lookedFor = filed.join();
  return { ...lock, filed, keepers: gmIds() };
}

async function renewKey(store: Store, user: User, lock: Lock): Promise<void> {
  const { problem } = keys();
  const isLost = lock.current !== null && isLocked(keys());
  const { id, key } = newKey();
  const next = await withFiled(lock, { ...lock.open, [id]: key }).catch(noteRefusal);
  if (!next || storedLock().current !== lock.current) return;
  await saveLock({ ...next, current: id, isSwept: false });
  if (isLost && problem)
    await store.post({ id: store.newId(), by: user, summary: phrase("secrets.renewed", { problem }), audience: GMS });
}

async function keepKey(store: Store, user: User): Promise<void> {
  const isWanted = (lock: Lock) =>
    !hasPassphrase(lock) && (isLocked(keys()) || lock.keepers.some((id) => !gmIds().includes(id)));
  if (isWanted(storedLock())) await lastLook();
  const lock = storedLock();
  if (isWanted(lock)) return folderFound()?.refusal ? undefined : renewKey(store, user, lock);
  if (!hasPassphrase(lock) && !same(lock.keepers, gmIds())) await saveLock({ ...lock, keepers: gmIds() });
}

/** Brings every secret under the current key, and those that an earlier release left in the open. */
async function sweepAll(store: Store): Promise<void> {
  const lock = storedLock();
  if (lock.isSwept || isLocked(keys())) return;
  const entries = game.journal.filter((entry) => entry !== campaignEntry()).map(({ uuid }) => uuid);
  // Writing to an entry that a player has written to would make it look trusted again.
  const trusted = [...(campaignEntry() ? [CAMPAIGN] : []), ...entries].filter(
    (uuid) => world.playerHand(uuid) !== "wrote",
  );
  const steps = [
    ...[...trusted, ...store.holders()].map((uuid) => () => sweep(store, uuid)),
    ...game.messages.filter(isOurWhisper).map((message) => () => sweepWhisper(store, message)),
  ];
  // One document that cannot be written must not leave the others in the open.
  const failures: unknown[] = [];
  for (const step of steps) await step().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
  const now = storedLock();
  const open = Object.entries(now.open).filter(([id]) => !now.filed.includes(id));
  if (now.current === lock.current) await saveLock({ ...now, open: Object.fromEntries(open), isSwept: true });
}

async function keepSecrets(store: Store, user: User): Promise<void> {
  if (attempt(storedLock).problem) return;
  // First, since a former GM's message counts as theirs only until it is next written.
  if (formerGms().length > 0) await keepHouse(store, user);
  await keepKey(store, user);
  await sweepAll(store);
}

function follow(): void {
  if (!game.user.isGM) return forgetKeys();
  if (lookedFor !== filedNow()) void lookForKeys();
}

export function startKeeping(): void {
  watchOtherTabs();
  follow();
  referee.onClaim(keepSecrets);
  onChanges((changes) => {
    if (!changes.has(KEYS) && !changes.has(USERS)) return;
    follow();
    referee.work(keepSecrets).catch(explain);
  });
}
