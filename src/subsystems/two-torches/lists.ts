import * as v from "valibot";
import { uuidSchema } from "../../engine/input";
import { LIMITS } from "../../engine/limits";
import { recordOf } from "../../engine/load";
import { phrase } from "../../engine/phrase";
import { HOUSE_RULE, isGM, movesOf, type RecordProcedure, type Tools } from "../../engine/procedure";
import { BOOK, type World } from "../../engine/world";
import { controls, listControl, note } from "../../parts/field";
import { ID } from "./reaction";

export const LISTS = ["backgrounds", "ancestries", "classes", "archetypes"] as const;
export type List = (typeof LISTS)[number];

/** A RollTable outranks the rows, and blank rows mean ours. */
const sourceForm = v.object({ rows: note(), table: v.optional(v.union([v.literal(""), uuidSchema]), "") });
const schema = v.object({
  characterTables: v.optional(v.object(v.entriesFromList(LISTS, v.optional(sourceForm, {}))), {}),
});
type Lists = v.InferOutput<typeof schema>;

const ours = (world: World, list: List) => world.say(phrase(`two-torches.ours.${list}`));
const sourceOf = (world: World, list: List) => recordOf(world, characterTables, BOOK)?.characterTables[list];

export function rowsOf(world: World, list: List): string[] {
  const rows = (sourceOf(world, list)?.rows || ours(world, list)).split(/[\r\n]+/).map((row) => row.trim());
  return [...new Set(rows.filter(Boolean))];
}

/** Something other than `except`, if the table has it. */
export async function drawFrom({ world, dice }: Tools, list: List, except = ""): Promise<string> {
  const table = sourceOf(world, list)?.table;
  for (let tries = 0; table && tries < 10; tries++) {
    const drawn = (await dice.draw(table)).slice(0, LIMITS.note);
    if (drawn && drawn !== except) return drawn;
  }
  const rows = rowsOf(world, list).filter((row) => row !== except);
  return rows.length > 0 ? dice.pick(rows) : except;
}

export const characterTables: RecordProcedure<Lists> = {
  id: "character-tables",
  subsystem: ID,
  ...HOUSE_RULE,
  format: 1,
  schema,
  moves: {
    /** The subject is the list. */
    edit: movesOf<Lists>()({
      payload: v.partial(sourceForm),
      may: (scope, list) => isGM(scope) && v.is(v.picklist(LISTS), list),
      make({ state, subject, log }, source) {
        Object.assign(state.characterTables[v.parse(v.picklist(LISTS), subject)], source);
        log("core.table.edited");
      },
    }),
  },
  title: () => phrase("two-torches.flag.characterTables"),
  view({ world, state, offer }) {
    const tables = world.rollTables().map(({ uuid, name }) => ({ value: uuid, label: name }));
    const choices = [{ value: "", label: phrase("two-torches.rowsBelow") }, ...tables];
    return {
      lists: LISTS.map((list) => {
        const [{ rows, table }, send] = [state.characterTables[list], offer("edit", list)];
        return {
          list,
          rows: controls(ID, sourceForm, { rows: rows || ours(world, list) }, send).rows,
          table: tables.length > 0 && listControl(ID, "table", choices, table, send),
        };
      }),
    };
  },
};
