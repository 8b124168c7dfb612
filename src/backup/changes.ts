// What a rewrite would change, in words for the GM.
import { isTree, same, valueAt } from "../engine/change";
import { CORE, moduleOf, OWN } from "../engine/definition/catalog";
import { phrase, type Phrase } from "../engine/phrase";
import { CAMPAIGN, type World } from "../engine/world";
import { absentIn } from "./absent";
import type { Rewrite } from "./plan";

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
