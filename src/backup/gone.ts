// What a copy has and the world has lost, and how it comes back.
import * as v from "valibot";
import { isTree, same, valueAt, type Tree } from "../engine/change";
import { address, targetAt, type Target } from "../engine/definition/procedure";
import { SECRETS, withSecrets } from "../engine/secrets/secret-flags";
import { originOf } from "../engine/storage/copies";
import { CAMPAIGN, type World } from "../engine/world";
import { changesIn } from "./changes";
import { backupSchema, entryUuid, TAB_FLAG, type Entry } from "./file";
import { isHome } from "./match";
import type { Rewrite } from "./plan";

/** `entries` are plays that were running, and `livePlays` all that ran beside them. `savedAt` dates the copy, or the first of several. */
export const goneSchema = v.object({
  ...v.pick(backupSchema, ["book", "holders", "entries", "livePlays"]).entries,
  savedAt: v.optional(v.string()),
});
export type Gone = v.InferOutput<typeof goneSchema>;

export const NOTHING: Gone = { holders: [], entries: [], livePlays: [] };

export const countOf = ({ book, holders, entries }: Gone) => Number(!!book) + holders.length + entries.length;

const keysOf = (tree: unknown) => Object.keys(isTree(tree) ? tree : {});
const ledgersOf = (flags: unknown) => keysOf(valueAt(flags, ["ledgers"]));

/** `newer`, with whatever only `older` has. A ledger goes whole. */
function filled(older: Tree, newer: unknown, path: string[] = []): Tree {
  const own = isTree(newer) ? newer : {};
  const pick = (key: string) => {
    const [then, now] = [older[key], own[key]];
    if (now === undefined) return then;
    return isTree(then) && isTree(now) && path[0] !== "ledgers" ? filled(then, now, [...path, key]) : now;
  };
  return Object.fromEntries(Object.keys({ ...older, ...own }).map((key) => [key, pick(key)]));
}

/** No move takes away a ledger or the receipts, so their absence tells a loss from an edit, even after further moves. */
function wasEmptied(before: Tree, now: unknown): boolean {
  const kept = ledgersOf(now);
  return (
    keysOf(now).every((key) => key === TAB_FLAG) ||
    ledgersOf(before).some((id) => !kept.includes(id)) ||
    ("receipts" in before && valueAt(now, ["receipts"]) === undefined)
  );
}

const mendOf = (world: World, uuid: string, flags: Tree): Rewrite => ({
  uuid,
  flags: filled(
    uuid === CAMPAIGN
      ? Object.assign(
          {},
          withSecrets(() => world.keys(), flags, world.catalog),
        )
      : flags,
    world.flags(uuid),
  ),
});

/** Without what has come back by other means, such as a duplicate that was taken up, and those who have since been deleted. */
export function stillGone(world: World, { book, holders, entries, livePlays, savedAt }: Gone): Gone {
  const lacks = (uuid: string, flags: Tree) => {
    const [now, mend] = [world.flags(uuid), mendOf(world, uuid, flags)];
    const lacksBoxes = !same(valueAt(now, [SECRETS]), mend.flags[SECRETS]);
    return isHome(world, uuid) && (lacksBoxes || changesIn(world, mend).subsystems.length > 0);
  };
  const holdsPlay = (uuid: string) => ledgersOf(world.flags(uuid)).length > 0;
  const twins = world.livePlays().flatMap(({ uuid }) => (holdsPlay(uuid) ? originOf(world.flags(uuid), uuid) : []));
  return {
    book: book && lacks(CAMPAIGN, book) ? book : undefined,
    holders: holders.filter(({ uuid, flags }) => lacks(uuid, flags)),
    entries: entries.filter(
      (entry) => !holdsPlay(entryUuid(entry)) && !twins.includes(originOf(entry.flags, entryUuid(entry))),
    ),
    livePlays,
    savedAt,
  };
}

/** A deleted actor, or an ended play's chronicle, is the GM's own housekeeping. */
export function goneSince(world: World, { book, holders, entries, livePlays, savedAt }: Gone): Gone {
  const running = livePlays.map((at) => targetAt(at).uuid);
  return stillGone(world, {
    book: book && wasEmptied(book, world.flags(CAMPAIGN)) ? book : undefined,
    holders: holders.filter(({ uuid, flags }) => wasEmptied(flags, world.flags(uuid))),
    entries: entries.filter((entry) => running.includes(entryUuid(entry))),
    livePlays,
    savedAt,
  });
}

/** Two losses as one. */
export function together(first: Gone, second: Gone): Gone {
  if (countOf(first) === 0) return second;
  const holders = new Map(first.holders.map((holder) => [holder.uuid, holder]));
  for (const holder of second.holders)
    holders.set(holder.uuid, { ...holder, flags: filled(holders.get(holder.uuid)?.flags ?? {}, holder.flags) });
  const entries = new Map([...first.entries, ...second.entries].map((entry) => [entry.id, entry]));
  const lost = second.entries.map(entryUuid);
  return {
    savedAt: first.savedAt,
    book: first.book ? filled(first.book, second.book) : second.book,
    holders: [...holders.values()],
    entries: [...entries.values()],
    livePlays: [...new Set([...first.livePlays, ...second.livePlays.filter((at) => lost.includes(targetAt(at).uuid))])],
  };
}

/** The records as they are once what has gone is back. Whatever has been written since stays. */
export function mendsFor(world: World, { book, holders }: Gone): Rewrite[] {
  return [...holders, ...(book ? [{ uuid: CAMPAIGN, flags: book }] : [])].map(({ uuid, flags }) =>
    mendOf(world, uuid, flags),
  );
}

function actorsIn(flags: unknown, procedure: string): string[] {
  return JSON.stringify(valueAt(flags, ["ledgers", procedure, "state"]) ?? "").match(/Actor\.\w+/g) ?? [];
}

/** Whether another of its kind has since begun with some of the same people. They cannot both go on. */
export function isSuperseded(world: World, gone: Gone, entry: Entry): boolean {
  const isRival = (play: Target) => {
    const theirs = actorsIn(world.flags(play.uuid), play.procedure);
    return actorsIn(entry.flags, play.procedure).some((uuid) => theirs.includes(uuid));
  };
  return world.livePlays().some((play) => !gone.livePlays.includes(address(play)) && isRival(play));
}
