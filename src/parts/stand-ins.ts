import * as v from "valibot";
import { CORE } from "../engine/catalog";
import { keyed, uuidSchema } from "../engine/input";
import { LIMITS } from "../engine/limits";
import { recordOf } from "../engine/load";
import { phrase, refuse } from "../engine/phrase";
import { HOUSE_RULE, isGM, movesOf, type RecordProcedure, type Tools } from "../engine/procedure";
import { offerOn, type Viewer } from "../engine/sight";
import { BOOK, type World } from "../engine/world";
import { listControl, type Sender } from "./field";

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
type StandIns = v.InferOutput<typeof schema>;

/** Which RollTable is rolled in place of each of our tables, by that table's record. */
export const standIns: RecordProcedure<StandIns> = {
  id: "roll-tables",
  subsystem: CORE,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    choose: movesOf<StandIns>()({
      payload: v.object({ rollTable: rollTableSchema }),
      may: (scope, table) =>
        isGM(scope) && table.endsWith("-table") && scope.world.catalog.procedures.some(({ id }) => id === table),
      make({ world, state, subject, log }, { rollTable }) {
        mustBeRollTable(world, rollTable);
        if (rollTable) state.rollTables[subject] = rollTable;
        else delete state.rollTables[subject];
        log("core.table.edited");
      },
    }),
  },
  title: () => phrase("core.flag.rollTables"),
};

const standInFor = (world: World, table: string) => recordOf(world, standIns, BOOK)?.rollTables[table] ?? "";

export function standInName(world: World, table: string): string | undefined {
  const chosen = standInFor(world, table);
  return chosen ? world.rollTables().find(({ uuid }) => uuid === chosen)?.name : undefined;
}

export function standInControl(viewer: Viewer, table: string) {
  const { world } = viewer;
  return rollTableControl(
    world,
    CORE,
    "rollTable",
    standInFor(world, table),
    offerOn(viewer, standIns, BOOK, "choose", table),
  );
}

/** Undefined if there is no RollTable, or it is gone or gives nothing. Then our own table is rolled. */
export async function drawnFor(
  { world, dice }: Pick<Tools, "world" | "dice">,
  table: string,
): Promise<string | undefined> {
  const uuid = standInFor(world, table);
  return (uuid && (await dice.draw(uuid)).slice(0, LIMITS.note)) || undefined;
}
