import { same, valueAt, type Change } from "../change";
import { phrase, type Phrase, type Word } from "../phrase";
import type { Effect } from "../storage/ledger";
import type { Store, World } from "../world";
import { documentAt, EFFECT_KINDS, effectAt } from "./effect-kinds";

const RECEIPTS_KEPT = 20;
/** In seconds. Calendar modules run the clock in real time, and such ticks are no change of date. */
const CLOCK_DRIFT = 600;

function receiptsOn(flags: unknown): unknown[] {
  const receipts = valueAt(flags, ["receipts"]);
  return Array.isArray(receipts) ? receipts : [];
}

export function stands(flags: unknown, change: Change, side: "before" | "after"): boolean {
  const [now, then] = [valueAt(flags, change.path), change[side]];
  if (change.path[0] !== "worldTime" || typeof now !== "number" || typeof then !== "number") return same(now, then);
  return Math.abs(now - then) < CLOCK_DRIFT;
}

/** The actor that an effect creates, if that is what it does. */
export function bornOf(uuid: string): string | undefined {
  const effect = effectAt(uuid);
  return effect?.kind === "birth" ? `Actor.${effect.uuid}` : undefined;
}

/** Writes an effect and its receipt in one update, and reads it back: systems and other modules clamp and veto. */
export async function force(store: Store, { id, uuid, changes }: Effect): Promise<boolean> {
  const born = bornOf(uuid);
  // An actor is its own receipt.
  if (born && !store.actor(born)) await store.write(uuid, changes);
  if (born) return store.actor(born) !== undefined;
  const receipts = [...receiptsOn(store.flags(uuid)), id].slice(-RECEIPTS_KEPT);
  await store.write(uuid, [...changes, { path: ["receipts"], after: receipts }]);
  return changes.every((change) => stands(store.flags(uuid), change, "after"));
}

/** Applies an effect at most once. False means that the GM must be asked. */
export async function apply(store: Store, effect: Effect): Promise<boolean> {
  if (bornOf(effect.uuid)) return force(store, effect).catch(() => false);
  const flags = store.flags(effect.uuid);
  if (flags === undefined || receiptsOn(flags).includes(effect.id)) return true;
  const left = effect.changes.filter((change) => !stands(flags, change, "after"));
  if (left.length === 0) return true;
  if (!left.every((change) => stands(flags, change, "before"))) return false;
  return force(store, effect).catch(() => false);
}

export function isStamp({ path }: Change): boolean {
  return path[0] === "formats";
}

/** "Pip's fun threshold", for an undo that left it alone or an effect in doubt. */
export function describe(world: World, uuid: string, changes: readonly Change[]): Phrase {
  const effect = effectAt(uuid);
  const name = world.nameOf(documentAt(uuid)) ?? phrase("core.someoneDeleted");
  if (effect) {
    const { words, isOnActor } = EFFECT_KINDS[effect.kind];
    if (isOnActor) return phrase("core.effect.valueOn", { values: phrase(words), name });
    return phrase(words, effect.kind === "birth" ? { name: String(valueAt(changes[0]?.after, ["name"])) } : undefined);
  }
  const flags = new Set(changes.filter((change) => !isStamp(change)).map(({ path }) => path[0] ?? ""));
  const values: Word[] = [...flags].map((flag) => {
    const owner = world.catalog.procedures.find(({ schema }) => valueAt(schema, ["entries", flag]) !== undefined);
    return phrase(`${owner?.subsystem}.flag.${flag}`, { or: flag });
  });
  return phrase("core.effect.valueOn", { values, name });
}
