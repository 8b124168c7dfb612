import * as v from "valibot";
import { diff, isTree, valueAt } from "../change";
import type { Procedure, Tools } from "../definition/procedure";
import { readStored, type Schema } from "../input";
import { phrase, refuse, type Phrase } from "../phrase";
import type { Loaded } from "../storage/load";
import type { Viewer } from "../view/scope";
import type { Store, World } from "../world";
import { boxSchema, currentKey, hasShutBox, isLocked, pack, repack, unpack, type Key } from "./box";

export const LOCKED = "core.refused.locked";

/** Gives the key for new secrets. */
export function mustBeUnlocked(world: World): Key {
  const keys = world.keys();
  return currentKey(keys) ?? refuse(LOCKED, { reason: keys.problem ?? phrase("secrets.problem.pending") });
}

export function keepsSecrets({ secrets, moves }: Procedure): boolean {
  return secrets !== undefined || Object.values(moves).some(({ isSecret }) => isSecret);
}

/** What a GM must be told beside a procedure whose secrets this browser cannot make, or cannot all read. */
export function keyProblem({ world, user }: Viewer, { procedure, state, flags }: Loaded): Phrase | undefined {
  if (!user.isGM || !keepsSecrets(procedure)) return undefined;
  const keys = world.keys();
  if (isLocked(keys)) return keys.problem;
  const stored = JSON.stringify([state, procedure.secrets && valueAt(flags, ["secrets"])]);
  return hasShutBox(keys, stored) ? (keys.problem ?? phrase("secrets.problem.foreign")) : undefined;
}

/** One kind of the GM's secrets. `room` is the size to which it is padded, and should hold any usual value. */
export function secretOf<Value>(schema: Schema<Value>, room: number) {
  function open(world: World, box: string | undefined): Value | undefined {
    const content = box === undefined ? undefined : unpack(world.keys(), box);
    const result = content && v.safeParse(schema, content.value);
    return result?.success ? result.output : undefined;
  }
  return {
    /** Always a new box, so that nobody can see whether the value changed. */
    hide({ world, newId }: Pick<Tools, "world" | "newId">, value: Value, extraRoom = 0): string {
      return pack({ salt: newId(), room: room + extraRoom, value: readStored(schema, value) }, mustBeUnlocked(world));
    },
    /** For views. Undefined for a player, and for a box that this browser cannot open. */
    peek: ({ world, user }: Viewer, box: string | undefined) => (user.isGM ? open(world, box) : undefined),
    /** For rules, whoever made the move. What cannot be read is never written over. */
    read: ({ world }: Pick<Tools, "world">, box: string) => open(world, box) ?? refuse("core.refused.unreadable"),
  };
}

/** A state as the API shows it: with the boxes that this user can open opened, and the others left out. */
export function unboxed(viewer: Viewer, value: unknown): unknown {
  if (v.is(boxSchema, value)) return viewer.user.isGM ? unpack(viewer.world.keys(), value)?.value : undefined;
  if (Array.isArray(value)) return value.map((each) => unboxed(viewer, each));
  if (!isTree(value)) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, unboxed(viewer, each)] as const);
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/** Brings a document's secrets, history included, under the current key. Safe to stop and run again at any point. */
export async function sweep(store: Store, uuid: string): Promise<void> {
  const flags = store.flags(uuid) ?? {};
  const text = JSON.stringify(flags);
  const swept = repack(store.keys(), text, mustBeUnlocked(store));
  // Even with no change, since a write is what takes secrets out of plain flags.
  await store.write(uuid, swept === text ? [] : diff(flags, JSON.parse(swept)));
}
