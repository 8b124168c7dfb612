import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { diff, isTree, patched, same, valueAt, type Change, type Tree } from "../change";
import { moduleOf, procedureNamed, type Catalog } from "../definition/catalog";
import { keeps } from "../definition/listing";
import type { Procedure } from "../definition/procedure";
import { readStored } from "../input";
import { attempt } from "../phrase";
import { chunksOf } from "../storage/chunks";
import { EVENTS, storedEvents } from "../storage/events";
import { isGmLog, readEntry, readHead, storedChunks } from "../storage/ledger";
import type { World } from "../world";
import { audienceOf, isGmsAlone } from "./audience";
import { currentKey, pack, repack, unpack, type Keys } from "./box";
import { mustBeUnlocked } from "./secret";

/*
 * Encryption at rest. On their way into a document, the values that are the GMs' alone are taken out of its flags and
 * kept in the flag `secrets`, each as a box under its path. A browser with the key puts them back as it reads, so the
 * rest of the engine never meets the difference. For a player they are simply not there.
 */

export const SECRETS = "secrets";
/** The words of a message that is whispered to the GMs. */
export const NOTICE = "notice";
/** What stands in their place. */
export const FOR_GMS = { key: "core.audience.note" };

const SEPARATOR = "/";
/** Large enough that a wandering check that found something looks like one that did not. */
const ROOM = 1024;

export const pathOfSecret = (place: string) => place.replace(/@\w+$/, "").split(SEPARATOR);

const entriesOf = (value: unknown) => (isTree(value) ? Object.entries(value) : []);

/** Only its own module can say again that a value is a secret, so without that it is never taken out of its box. */
function isStranded(path: readonly string[], catalog?: Catalog): boolean {
  const isGuests = moduleOf((path[0] === "ledgers" ? path[1] : path[0]) ?? "") !== "";
  return isGuests && !catalog?.listedProcedures.some((procedure) => keeps(procedure, path));
}

/**
 * The flags with each secret that these keys open put back in its place. The others stay in `secrets`, and with no
 * `catalog` so do those of other modules.
 */
export function withSecrets(keys: () => Keys, stored: unknown, catalog?: Catalog): unknown {
  const boxes = entriesOf(valueAt(stored, [SECRETS]));
  if (boxes.length === 0) return stored;
  const own = keys();
  const opened = boxes.flatMap(([place, box]) => {
    const path = pathOfSecret(place);
    const content = typeof box === "string" && !isStranded(path, catalog) ? unpack(own, box) : undefined;
    return content ? [{ path, after: valueAt(stored, path) ?? content.value }, { path: [SECRETS, place] }] : [];
  });
  return patched(stored, opened.length === 2 * boxes.length ? [...opened, { path: [SECRETS] }] : opened);
}

/** Whether what belongs at this path is here only in a box that cannot be opened. */
export function isShut(flags: unknown, path: readonly string[]): boolean {
  return valueAt(flags, path) === undefined && valueAt(flags, [SECRETS, path.join(SEPARATOR)]) !== undefined;
}

interface Secret {
  path: string[];
  value: unknown;
  /** Only words about what is stored elsewhere, which are left out rather than hold up a move for want of a key. */
  isRemark?: boolean;
}

/** The paths in a state that its procedure calls secret. A list is taken entry by entry. */
function secretsOfState({ secrets = {} }: Procedure, state: unknown): Secret[] {
  return Object.entries(secrets).flatMap(([key, isSecret]): Secret[] => {
    const value = valueAt(state, [key]);
    if (!isTree(value)) return value !== undefined && isSecret(value) ? [{ path: [key], value }] : [];
    return Object.entries(value).flatMap(([id, entry]) => (isSecret(entry) ? { path: [key, id], value: entry } : []));
  });
}

/** A state as a player's browser has it. */
export function withoutSecrets(procedure: Procedure, state: object): object {
  return readStored(procedure.schema, patched(state, secretsOfState(procedure, state)));
}

function isSecretCheck(world: World, procedure: Procedure, flags: unknown): boolean {
  if (procedure.lifetime !== "check") return false;
  const audience = attempt(() => {
    const head = readHead(flags, procedure.id);
    const target = { procedure: procedure.id, uuid: "" };
    return head && audienceOf(world, { procedure, target, head, state: readStored(procedure.schema, head.state) });
  }).value;
  return audience !== undefined && isGmsAlone(audience);
}

/** What one procedure keeps secret in these flags, and for a play the pieces of its state that are left. */
function secretsOf(world: World, procedure: Procedure, flags: unknown): { secrets: Secret[]; rest?: Change } {
  const ledger = ["ledgers", procedure.id];
  const slots = (part: string, isSecret: (key: string, text: unknown) => boolean) =>
    entriesOf(valueAt(flags, [...ledger, part])).flatMap(([key, value]) =>
      isSecret(key, value) ? { path: [...ledger, part, key], value, isRemark: part === "log" } : [],
    );

  if (isSecretCheck(world, procedure, flags)) {
    const state = { path: [...ledger, "state"], value: storedChunks(flags, procedure.id) };
    return { secrets: [state, ...slots("history", () => true), ...slots("log", () => true)] };
  }
  const { secrets: keys } = procedure;
  if (!keys) return { secrets: slots("log", isGmLog) };

  const isTouching = (_: string, text: unknown) => {
    const { changes = [], effects = [] } = readEntry(text) ?? {};
    return [...changes, ...effects.flatMap((effect) => effect.changes)].some(({ path }) => (path[0] ?? "") in keys);
  };
  const past = [...slots("history", isTouching), ...slots("log", isGmLog)];
  if (procedure.lifetime === "record") return { secrets: [...secretsOfState(procedure, flags), ...past] };

  const state = attempt(() => readHead(flags, procedure.id)).value?.state;
  const own = secretsOfState(procedure, state);
  const chunks = own.map(({ path, value }) => ({
    path: [...ledger, "state", path.join("~")],
    value: JSON.stringify(value),
  }));
  const rest = own.length > 0 ? { path: [...ledger, "state"], after: chunksOf(patched(state, own)) } : undefined;
  return { secrets: [...chunks, ...past], rest };
}

function secretsIn(world: World, flags: unknown): { secrets: Secret[]; rests: Change[] } {
  // One that is not loaded refuses, since only it can say which of its values are secrets.
  const all = world.catalog.listedProcedures
    .filter(({ id }) => valueAt(flags, ["formats", id]) !== undefined)
    .map(({ id }) => secretsOf(world, procedureNamed(world, id), flags));
  const notice = valueAt(flags, [NOTICE]);
  return {
    secrets: [
      ...all.flatMap(({ secrets }) => secrets),
      ...Object.entries(storedEvents(flags)).flatMap(([key, value]) =>
        isGmLog(key) ? { path: [EVENTS, key], value, isRemark: true } : [],
      ),
      ...(notice === undefined ? [] : [{ path: [NOTICE], value: notice, isRemark: true }]),
    ],
    rests: all.flatMap(({ rest }) => rest ?? []),
  };
}

/** What a document must store so that it reads as `flags`. It refuses rather than leave a new secret in the open. */
export function asStored(world: World, flags: unknown, before: unknown = {}): Tree {
  const { secrets, rests } = secretsIn(world, flags);
  const keys = world.keys();
  const key = currentKey(keys);

  const changes: Change[] = [...rests];

  for (const { path, value, isRemark } of secrets) {
    const usual = path.join(SEPARATOR);
    // A box that cannot be opened stays as it is, and what replaces it lies beside it.
    const isTaken = valueAt(flags, [SECRETS, usual]) !== undefined;
    const place = isTaken ? `${usual}@${keys.current}` : usual;
    const earlier = valueAt(before, [SECRETS, place]);
    const keep = (box: unknown) => changes.push({ path }, { path: [SECRETS, place], after: box });
    if (isTaken && isRemark) changes.push({ path });
    else if (typeof earlier === "string" && same(unpack(keys, earlier)?.value, value))
      keep(key ? repack(keys, earlier, key) : earlier);
    else if (key) keep(pack({ salt: bytesToHex(randomBytes(8)), room: ROOM, value }, key));
    // One that an earlier release left in the open waits there for a key.
    else if (secretsIn(world, before).secrets.some((each) => same(each.path, path) && same(each.value, value)))
      changes.push({ path, after: value });
    else if (isRemark) changes.push({ path });
    else mustBeUnlocked(world);
  }
  return Object.assign({}, patched(flags, changes));
}

/** Turns changes to a document's flags, as they are read with `keys`, into changes to what it stores. */
export function toStore(world: World, keys: () => Keys, stored: unknown, changes: readonly Change[]): Change[] {
  const opened = (flags: unknown) => withSecrets(keys, flags, world.catalog);
  return diff(stored, asStored(world, opened(patched(opened(stored), changes)), stored));
}
