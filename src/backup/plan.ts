import { isTree, same, valueAt, type Tree } from "../engine/change";
import { CORE, moduleOf, OWN } from "../engine/definition/catalog";
import { phrase, type Phrase } from "../engine/phrase";
import { CAMPAIGN, USER, type World } from "../engine/world";
import { absentIn } from "./absent";
import { checkUuid, entryUuid, type Backup } from "./file";
import { withRulesOf } from "./house-rules";
import { isHome } from "./match";

/** A user's flag that belongs to a browser's tab, and so to no backup. */
export const TAB_FLAG = "referee";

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

/** A subsystem's title is enough for a person's records. The campaign's, and those of no subsystem, say what they are. */
function nameOfChanges(uuid: string, subsystem: string, flags: string[]): Phrase {
  const title = phrase(subsystem === CORE ? "backup.general" : `${subsystem}.title`);
  const things = [...new Set(flags)].map((flag) => phrase(`${subsystem}.flag.${flag}`, { or: flag }));
  return uuid === CAMPAIGN || subsystem === CORE ? phrase("backup.things", { title, things }) : title;
}

/** The subsystems whose records differ, and whether any of what stands now would be lost. */
export function changesIn(world: World, { uuid, flags }: Rewrite): { subsystems: Phrase[]; isReplaced: boolean } {
  const before = world.flags(uuid);
  const differs = (flag: string) => !same(valueAt(before, [flag]), flags[flag]);
  const records = world.catalog.listedProcedures;
  const changed = records.flatMap((record) => (record.flags ?? []).filter(differs).map((flag) => ({ record, flag })));
  // Those of a module that is not active.
  const strangers = Object.keys({ ...(isTree(before) && before), ...flags }).filter(
    (flag) => moduleOf(flag) && differs(flag) && !changed.some((each) => each.flag === flag),
  );
  const titles = [...new Set(changed.map(({ record }) => record.subsystem))].map((id) =>
    nameOfChanges(
      uuid,
      id,
      changed.flatMap(({ record, flag }) => (record.subsystem === id ? flag : [])),
    ),
  );
  const hasMoreAbsent = absentIn(flags).length > absentIn(before).length;
  return {
    subsystems: [
      ...titles,
      ...[...new Set(strangers.map(moduleOf))].map((module) =>
        module === OWN ? phrase("builder.library.title") : phrase("backup.guest", { module }),
      ),
      ...(hasMoreAbsent ? [phrase("backup.absent.title")] : []),
    ],
    isReplaced: [...changed.map(({ flag }) => flag), ...strangers].some(
      (flag) => valueAt(before, [flag]) !== undefined,
    ),
  };
}
