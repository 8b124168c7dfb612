import * as v from "valibot";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { HOUSE_RULE, isGM, movesOf, type Tools } from "../../engine/definition/procedure";
import { LIMITS } from "../../engine/limits";
import { phrase } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, type World } from "../../engine/world";
import { controls, note } from "../forms/field";
import { mustBeRollTable, rollTableControl, rollTableSchema } from "./replacements";

/** A RollTable outranks the rows, and blank rows mean ours. */
const sourceForm = v.object({ rows: note(), table: rollTableSchema });
const entry = v.optional(sourceForm, {});

/** A list from the language file, in which each line is one entry. */
export function listed(world: World, key: string): string[] {
  return world
    .say({ key, data: { or: "" } })
    .split("\n")
    .filter(Boolean);
}

/** Lists that are picked from, which the GM can retype or replace by a RollTable. Labels are `<subsystem>.list.<name>`. */
export function listsOf<List extends string>(
  subsystem: string,
  { id, flag, longest = LIMITS.name }: { id: string; flag: string; longest?: number },
  lists: readonly List[],
  ours: (world: World, list: List) => string[],
) {
  const schema = v.object({
    [flag]: v.optional(v.object(v.entriesFromList<string[], typeof entry>([...lists], entry)), {}),
  });
  type State = v.InferOutput<typeof schema>;

  const record = defineRecord({
    id,
    subsystem,
    ...HOUSE_RULE,
    format: 1,
    schema,
    moves: {
      edit: movesOf<State>()({
        payload: v.partial(sourceForm),
        subject: "one of the lists in its state",
        may: (scope, list) => isGM(scope) && v.is(v.picklist(lists), list),
        make({ world, state, subject, log }, source) {
          mustBeRollTable(world, source.table ?? "");
          Object.assign(state[flag]?.[subject] ?? {}, source);
          log("core.table.edited");
        },
      }),
    },
    title: () => phrase(`${subsystem}.flag.${flag}`),
    editor: ({ world, state, offer }) => ({
      template: "lists",
      view: {
        lists: lists.map((list) => {
          const [{ rows = "", table = "" } = {}, send] = [state[flag]?.[list], offer("edit", list)];
          return {
            list,
            label: phrase(`${subsystem}.list.${list}`),
            rows: controls(CORE, sourceForm, { rows: rows || ours(world, list).join("\n") }, send).rows,
            table: rollTableControl(world, CORE, "table", table, send),
            reset: (rows || table) && offer("edit", list, { rows: "", table: "" }),
          };
        }),
      },
    }),
  });

  const sourceOf = (world: World, list: List) => recordOf(world, record, CAMPAIGN)?.[flag]?.[list];
  const typed = (world: World, list: List) => sourceOf(world, list)?.rows.split(/[\r\n]+/) ?? [];

  function rows(world: World, list: List): string[] {
    const own = typed(world, list).flatMap((row) => row.trim().slice(0, longest) || []);
    return [...new Set(own.length > 0 ? own : ours(world, list))];
  }

  /** Undefined if the list holds nothing but `except`. */
  async function draw({ world, dice }: Pick<Tools, "world" | "dice">, list: List, except: readonly unknown[] = []) {
    const table = sourceOf(world, list)?.table;
    const drawn = table && (await dice.draw(table, { fresh: (text) => !except.includes(text.slice(0, longest)) }));
    if (drawn) return drawn.slice(0, longest);
    const fresh = rows(world, list).filter((row) => !except.includes(row));
    return fresh.length > 0 ? dice.pick(fresh) : undefined;
  }

  const isOwn = (world: World, list: List) => Object.values(sourceOf(world, list) ?? {}).some(Boolean);
  const hasTable = (world: World, list: List) =>
    world.rollTables().some(({ uuid }) => uuid === sourceOf(world, list)?.table);
  return { record, rows, draw, isOwn, hasTable };
}
