import { isTree, same, valueAt, type Tree } from "../engine/change";
import { CAMPAIGN, USER, type World } from "../engine/world";
import { checkUuid, entryUuid, TAB_FLAG, type Backup } from "./file";
import { withRulesOf } from "./house-rules";
import { isHome } from "./match";

/** One document's flags as an import leaves them. */
export interface Rewrite {
  uuid: string;
  flags: Tree;
}

export function withOwnTab(world: World, uuid: string, flags: Tree): Tree {
  return uuid.startsWith(USER) ? { ...flags, [TAB_FLAG]: valueAt(world.flags(uuid), [TAB_FLAG]) } : flags;
}

const tokensLast = (a: string, b: string) => Number(a.startsWith("Scene.")) - Number(b.startsWith("Scene."));
const baseOf = (world: World, uuid: string) => world.actor(uuid)?.token?.base;

/** A token that held nothing of its own shows its sidebar actor's flags. */
function emptied(world: World, uuid: string, others: readonly Rewrite[]): Rewrite[] {
  const [now, base] = [world.flags(uuid), baseOf(world, uuid)];
  if (!isHome(world, uuid) || (base && same(now, world.flags(base)))) return [];
  const flags = base ? (others.find((each) => each.uuid === base)?.flags ?? world.flags(base)) : {};
  return [{ uuid, flags: withOwnTab(world, uuid, isTree(flags) ? flags : {}) }];
}

/**
 * What would not change is left out. Actors come before the tokens that show their flags, and the campaign's records
 * last, since they keep an absent actor's until it has them.
 */
export function rewritesFor(world: World, { scope, book, holders, entries, checks, empty }: Backup): Rewrite[] {
  const held = new Set(holders.map(({ uuid }) => uuid));
  const own: Rewrite[] = holders.map(({ uuid, flags }) => ({ uuid, flags: withOwnTab(world, uuid, flags) }));
  for (const uuid of empty.toSorted(tokensLast)) if (!held.has(uuid)) own.push(...emptied(world, uuid, own));
  return [
    ...own.toSorted((a, b) => tokensLast(a.uuid, b.uuid)),
    ...entries.map((entry) => ({ uuid: entryUuid(entry), flags: entry.flags })),
    ...checks.map((check) => ({ uuid: checkUuid(check), flags: check.flags })),
    ...(book
      ? [{ uuid: CAMPAIGN, flags: scope === "rules" ? withRulesOf(world, book, world.flags(CAMPAIGN)) : book }]
      : []),
  ].filter(({ uuid, flags }) => !same(world.flags(uuid), flags));
}
