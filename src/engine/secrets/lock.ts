import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { hashOf } from "../hash";
import { LIMITS } from "../limits";
import { refuse } from "../phrase";
import { decrypt, encrypt, type Key, type Keys } from "./box";

/*
 * Random keys encrypt the secrets, and the lock, which every browser receives, says only where those are: in files
 * that players cannot find, or in a ring that a passphrase encrypts. So setting, changing or dropping a passphrase is
 * one write, and no secret depends on the one that was in force when it was made.
 */

const SHORTEST_PASSPHRASE = 8;
/** 64 MB and about a second for each guess. */
const SCRYPT = { N: 2 ** 16, r: 8, p: 1, dkLen: 32 };

const hex = v.pipe(v.string(), v.regex(/^([0-9a-f]{2})+$/));
/** Keys by id. */
export const keysSchema = v.record(hex, hex);
export type StoredKeys = v.InferOutput<typeof keysSchema>;

const ringSchema = v.object({ salt: hex, ids: v.array(hex), sealed: v.string() });
type Ring = v.InferOutput<typeof ringSchema>;

export const LOCK_FORMAT = 2;
const ids = <Id extends v.GenericSchema<string>>(id: Id) => v.optional(v.array(id), () => []);

export const lockSchema = v.pipe(
  v.object({
    format: v.picklist([1, LOCK_FORMAT]),
    current: v.nullable(hex),
    /** The present passphrase's, and those of forgotten ones, in case they are remembered. */
    rings: v.array(ringSchema),
    /** The keys that should be in the world's private folder, and the GMs who could fetch them. */
    filed: ids(hex),
    keepers: ids(v.string()),
    /** Keys that format 1 left here when its passphrase was dropped. Anyone can read these, so they are retired. */
    open: keysSchema,
    /** Every older secret that could be opened is under the current key. */
    isSwept: v.boolean(),
  }),
  // Under format 1, some secrets were plain even with a passphrase.
  v.transform((lock) => ({ ...lock, format: LOCK_FORMAT, isSwept: lock.isSwept && lock.format === LOCK_FORMAT })),
);
export type Lock = v.InferOutput<typeof lockSchema>;

export const NO_LOCK: Lock = {
  format: LOCK_FORMAT,
  current: null,
  rings: [],
  filed: [],
  keepers: [],
  open: {},
  isSwept: false,
};

export function hasPassphrase({ current, rings }: Lock): boolean {
  return rings.some((ring) => current !== null && ring.ids.includes(current));
}

export function newKey(): { id: string; key: string } {
  return { id: bytesToHex(randomBytes(4)), key: bytesToHex(randomBytes(32)) };
}

const checksumOf = (keys: StoredKeys) => hashOf(JSON.stringify(Object.entries(keys).sort()));
const fileSchema = v.pipe(v.string(), v.parseJson(), v.object({ keys: keysSchema, checksum: v.string() }));

export function fileOfKeys(keys: StoredKeys): string {
  return JSON.stringify({ keys, checksum: checksumOf(keys) });
}

/** Undefined for a damaged file. */
export function keysInFile(text: string): StoredKeys | undefined {
  const file = v.safeParse(fileSchema, text.trim());
  return file.success && file.output.checksum === checksumOf(file.output.keys) ? file.output.keys : undefined;
}

export function keysOf(lock: Lock, own: StoredKeys): Keys {
  const held = Object.entries({ ...lock.open, ...own }).map(([id, key]): Key => ({ id, bytes: hexToBytes(key) }));
  return { current: lock.current, held };
}

async function stretch(passphrase: string, salt: string): Promise<Uint8Array> {
  const { scryptAsync } = await import("@noble/hashes/scrypt.js");
  // The same words must open it from any keyboard.
  return scryptAsync(passphrase.normalize("NFKC").trim(), hexToBytes(salt), SCRYPT);
}

/** The rings that these keys do not already cover. */
export function ringsBeyond(lock: Lock, own: StoredKeys): Ring[] {
  return lock.rings.filter(({ ids }) => ids.some((id) => !(id in own)));
}

/** Each passphrase brings a new key, so that whoever knew the last one learns nothing more. */
export async function withPassphrase(lock: Lock, own: StoredKeys, passphrase: string) {
  const { length } = passphrase.trim();
  if (length < SHORTEST_PASSPHRASE || length > LIMITS.name)
    refuse("secrets.refused.length", { least: SHORTEST_PASSPHRASE, most: LIMITS.name });
  const { id: current, key } = newKey();
  const keys = { ...lock.open, ...own, [current]: key };
  const salt = bytesToHex(randomBytes(16));
  const sealed = encrypt(await stretch(passphrase, salt), utf8ToBytes(JSON.stringify(keys)));
  const rings = [{ salt, ids: Object.keys(keys), sealed }, ...ringsBeyond(lock, keys)];
  const next: Lock = { ...lock, current, rings, open: {}, isSwept: false };
  return { lock: next, keys };
}

/** For secrets that come from another world: its passphrase then opens them here, like a forgotten one remembered. */
export function joined(own: Lock, held: StoredKeys, other: Lock): Lock {
  const rings = ringsBeyond(other, held).filter(({ salt }) => !own.rings.some((ring) => ring.salt === salt));
  return { ...own, rings: [...own.rings, ...rings] };
}

/** From every ring that it opens, since an imported one may have had the same passphrase. */
export async function keysBehind(lock: Lock, passphrase: string): Promise<StoredKeys> {
  const found: StoredKeys = {};
  for (const { salt, sealed } of lock.rings) {
    const text = decrypt(await stretch(passphrase, salt), sealed);
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), keysSchema), text);
    if (result.success) Object.assign(found, result.output);
  }
  return Object.keys(found).length > 0 ? found : refuse("secrets.refused.wrong");
}
