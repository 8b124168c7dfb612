import * as v from "valibot";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { HOUSE_RULE, isGM, movesOf, type Tools } from "../../engine/definition/procedure";
import { keyed, uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { phrase, refuse } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { offerOn, type Viewer } from "../../engine/view/scope";
import { CAMPAIGN, type World } from "../../engine/world";
import { listControl, type Sender } from "../forms/field";

/** A RollTable's UUID, or "" for our own table. */
export const rollTableSchema = v.optional(v.union([v.literal(""), uuidSchema]), "");

export function mustBeRollTable(world: World, uuid: string): void {
  if (uuid && !world.rollTables().some((each) => each.uuid === uuid)) refuse("core.table.noRollTable", { uuid });
}

export function rollTableChoices(world: World) {
  return world.rollTables().map(({ uuid, name, from }) => ({ value: uuid, label: from ? `${name} (${from})` : name }));
}

export function rollTableControl(world: World, subsystem: string, name: string, chosen: string, send?: Sender) {
  const tables = rollTableChoices(world);
  return listControl(subsystem, name, [{ value: "", label: phrase("core.table.ours") }, ...tables], chosen, send);
}

const schema = v.object({ rollTables: keyed(uuidSchema) });
type Replacements = v.InferOutput<typeof schema>;

/** Which RollTable is rolled in place of each of our tables, by that table's record. */
export const replacements = defineRecord({
  id: "roll-tables",
  subsystem: CORE,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    choose: movesOf<Replacements>()({
      payload: v.object({ rollTable: rollTableSchema }),
      subject: "procedure of a table",
      may: (scope, table) => isGM(scope) && table.endsWith("-table") && scope.world.catalog.listed(table) !== undefined,
      make({ world, state, subject, log }, { rollTable }) {
        mustBeRollTable(world, rollTable);
        if (rollTable) state.rollTables[subject] = rollTable;
        else delete state.rollTables[subject];
        log("core.table.edited");
      },
    }),
  },
  title: () => phrase("core.flag.rollTables"),
});

const replacementFor = (world: World, table: string) =>
  recordOf(world, replacements, CAMPAIGN)?.rollTables[table] ?? "";

export function replacementName(world: World, table: string): string | undefined {
  const chosen = replacementFor(world, table);
  return chosen ? world.rollTables().find(({ uuid }) => uuid === chosen)?.name : undefined;
}

export function replacementControl(viewer: Viewer, table: string) {
  const { world } = viewer;
  return rollTableControl(
    world,
    CORE,
    "rollTable",
    replacementFor(world, table),
    offerOn(viewer, replacements, CAMPAIGN, "choose", table),
  );
}

/** Undefined if there is no RollTable, or it is gone or gives nothing. Then our own table is rolled. */
export async function drawnFor(
  { world, dice }: Pick<Tools, "world" | "dice">,
  table: string,
): Promise<string | undefined> {
  const uuid = replacementFor(world, table);
  return (uuid && (await dice.draw(uuid)).slice(0, LIMITS.note)) || undefined;
}
