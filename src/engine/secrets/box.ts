import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { frozen } from "../memo";
import type { Phrase } from "../phrase";

/*
 * A box is one of the GM's secrets, as one opaque string. It is stored, compared and undone like any other value,
 * so history holds only boxes, and a browser that cannot open one carries it along unharmed.
 *
 *   tesbox~<key's id, or nothing>~<base64>~
 */

const NONCE = 24;
const LEAST_ROOM = 128;

export const BOXES = /tesbox~(\w*)~([A-Za-z0-9+/=]+)~/g;
const BOX = new RegExp(`^${BOXES.source}$`);

export const boxSchema = v.pipe(v.string(), v.regex(BOX));

export interface Key {
  id: string;
  bytes: Uint8Array;
}

/** What this browser has to open and close boxes with. */
export interface Keys {
  /** The id of the key for new secrets; null until there is one. */
  current: string | null;
  held: readonly Key[];
  /** Why this GM's browser lacks that key, or an earlier one. */
  problem?: Phrase;
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** The nonce follows from the text, so that every copy of a box is encrypted alike, whenever that is done. */
export function encrypt(key: Uint8Array, text: Uint8Array): string {
  const nonce = hmac(sha256, sha256(key), text).slice(0, NONCE);
  return toBase64(Uint8Array.from([...nonce, ...xchacha20poly1305(key, nonce).encrypt(text)]));
}

/** Undefined for the wrong key, or for damage. */
export function decrypt(key: Uint8Array | undefined, base64: string): string | undefined {
  try {
    const bytes = fromBase64(base64);
    return new TextDecoder().decode(
      key ? xchacha20poly1305(key, bytes.slice(0, NONCE)).decrypt(bytes.slice(NONCE)) : bytes,
    );
  } catch {
    return undefined;
  }
}

export function currentKey({ current, held }: Keys): Key | undefined {
  return held.find(({ id }) => id === current);
}

export function isLocked(keys: Keys): boolean {
  return !currentKey(keys);
}

export function hasShutBox({ held }: Keys, text: string): boolean {
  return [...text.matchAll(BOXES)].some(([, id]) => id && !held.some((key) => key.id === id));
}

/** The salt keeps two boxes of one value from looking alike. */
const contentSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ salt: v.string(), room: v.number(), value: v.unknown() }),
);
type Content = v.InferOutput<typeof contentSchema>;

/** With a key, it is padded to `room` bytes, or to the next doubling of that which holds it. */
export function pack({ salt, room, value }: Content, key?: Key): string {
  const text = utf8ToBytes(JSON.stringify({ salt, room, value }));
  if (!key) return `tesbox~~${toBase64(text)}~`;
  let size = Math.min(Math.max(room, LEAST_ROOM), 2 ** 20);
  while (size < text.length) size *= 2;
  const padded = new Uint8Array(size).fill(" ".charCodeAt(0));
  padded.set(text);
  return `tesbox~${key.id}~${encrypt(key.bytes, padded)}~`;
}

const BOXES_REMEMBERED = 5000;
/** Every painting reads the same boxes again. */
const contents = new Map<string, Content>();

export function unpack({ held }: Keys, box: string): Content | undefined {
  const id = box.split("~", 2)[1];
  const key = held.find((each) => each.id === id);
  if (id && !key) return undefined;
  const known = contents.get(box);
  if (known) return known;
  const result = v.safeParse(contentSchema, decrypt(key?.bytes, BOX.exec(box)?.[2] ?? ""));
  if (!result.success) return undefined;
  if (contents.size >= BOXES_REMEMBERED) contents.clear();
  contents.set(box, frozen(result.output));
  return result.output;
}

/**
 * Moves every box in a text that can be opened under `key`, or under none for a file that must open anywhere.
 * Boxes need no escaping, even in JSON within JSON.
 */
export function repack(keys: Keys, text: string, key: Key | undefined): string {
  return text.replace(BOXES, (box, id) => {
    const content = id !== (key?.id ?? "") ? unpack(keys, box) : undefined;
    return content ? pack(content, key) : box;
  });
}
