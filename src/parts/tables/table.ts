import * as v from "valibot";
import { defineRecord } from "../../engine/definition/define";
import {
  HOUSE_RULE,
  isGM,
  movesOf,
  NO_PAYLOAD,
  type RecordProcedure,
  type Tools,
} from "../../engine/definition/procedure";
import { LIMITS } from "../../engine/limits";
import { phrase, refuse, type Phrase, type Word } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, type World } from "../../engine/world";
import { wholeNumber } from "../forms/field";
import { drawnFor, replacementControl, replacementName } from "./replacements";

export interface Row<Id extends string = string> {
  id: Id;
  from: number;
  to: number;
  /** The GM's wording, or "" for ours. */
  text: string;
}

/** A row that the GM has left out ends just before it starts. */
export const isRolled = ({ from, to }: { from: number; to: number }) => to >= from;

export function rangeOf({ from, to }: { from: number; to: number }): string {
  return to < from ? "–" : from === to ? `${from}` : `${from}–${to}`;
}

/** A total past either end falls on the end row. */
export function rowFor<R extends Row>(rows: readonly [R, ...R[]], total: number): R {
  return rows.findLast((row) => isRolled(row) && row.from <= total) ?? rows.find(isRolled) ?? rows[0];
}

/** Refuses rows that leave a gap, overlap, or do not run from `lowest` to `highest`. */
function mustCover(rows: readonly Row[], lowest: number, highest: number, label: (row: Row) => Word): void {
  let next = lowest;
  for (const row of rows) {
    if (row.to < row.from) refuse("core.table.backwards", { row: label(row), from: row.from, to: row.to });
    if (row.from !== next) refuse(row.from > next ? "core.table.gap" : "core.table.overlap", { row: label(row), next });
    next = row.to + 1;
  }
  const last = rows.at(-1);
  if (last && last.to !== highest) refuse("core.table.end", { row: label(last), highest });
}

const editSchema = v.object({
  from: wholeNumber(-999, 999),
  to: wholeNumber(-999, 999),
  text: v.pipe(v.string(), v.trim(), v.maxLength(LIMITS.name)),
});

/** A row with no `from` starts where the one before it ends, and one with no `to` is left out. */
const givenSchema = v.object({ ...v.partial(editSchema, ["from"]).entries, to: v.nullable(editSchema.entries.to) });

/** How the GM's table read a roll, where that differs from ours. */
export const readingEntries = {
  /** A total that gives the same row on our table. */
  as: v.optional(v.number()),
  /** What their RollTable gave. */
  drawn: v.optional(v.string()),
};

/** A table of ranges, with the record that keeps the GM's edits in the flag `<id>Table`. */
export function tableOf<const Id extends string>(
  subsystem: string,
  id: string,
  [first, ...rest]: readonly [Omit<Row<Id>, "text">, ...Omit<Row<Id>, "text">[]],
  ours = (row: Row): Phrase => phrase(`${subsystem}.table.${id}.${row.id}`),
) {
  const flag = `${id}Table`;
  const schema = v.object({ [flag]: v.optional(v.pipe(v.array(editSchema), v.length(rest.length + 1))) });
  type Edits = v.InferOutput<typeof schema>;
  const move = movesOf<Edits>();

  const rowsWith = (edits?: Edits[string]): [Row<Id>, ...Row<Id>[]] => [
    { ...first, text: "", ...edits?.[0] },
    ...rest.map((row, index) => ({ ...row, text: "", ...edits?.[index + 1] })),
  ];
  const label = (row: Row): Word => row.text || ours(row);

  const record: RecordProcedure<Edits, "edit" | "reset"> = defineRecord({
    id: `${id}-table`,
    subsystem,
    ...HOUSE_RULE,
    format: 1,
    schema,
    moves: {
      edit: move({
        payload: v.object({ rows: v.pipe(v.array(givenSchema), v.length(rest.length + 1)) }),
        may: isGM,
        make({ state, log }, given) {
          const rows: v.InferOutput<typeof editSchema>[] = [];
          for (const row of given.rows) {
            const from = row.from ?? (rows.at(-1)?.to ?? first.from - 1) + 1;
            rows.push({ ...row, from, to: row.to ?? from - 1 });
          }
          const kept = rowsWith(rows).filter((_, index) => given.rows[index]?.to !== null);
          if (kept.length === 0) refuse("core.table.empty");
          mustCover(kept, first.from, (rest.at(-1) ?? first).to, label);
          state[flag] = rows;
          log("core.table.edited");
        },
      }),
      reset: move({
        payload: NO_PAYLOAD,
        may: (scope) => isGM(scope) && scope.state[flag] !== undefined,
        make({ state, log }) {
          state[flag] = undefined;
          log("core.table.wasReset");
        },
      }),
    },
    title: () => phrase(`${subsystem}.flag.${flag}`),
    editor: (scope) => ({
      template: "table",
      view: {
        rows: rowsWith(scope.state[flag]).map((row) => ({ ...row, isRolled: isRolled(row), ours: ours(row) })),
        edit: scope.offer("edit"),
        reset: scope.offer("reset"),
        replacedBy: replacementName(scope.world, record.id),
        replacement: replacementControl(scope, record.id),
      },
    }),
  });

  const standard = rowsWith();
  const rows = (world: World) => rowsWith(recordOf(world, record, CAMPAIGN)?.[flag]);
  const drawn = (tools: Pick<Tools, "world" | "dice">) => drawnFor(tools, record.id);

  /** For rules that go by our own numbers: the total that gives, on our table, the row that this one gives on the GM's. */
  function asOurs(world: World, total: number): number {
    const row = rowFor(rows(world), total);
    return row.id === rowFor(standard, total).id ? total : (standard.find((each) => each.id === row.id)?.from ?? total);
  }

  return {
    record,
    label,
    standard,
    rows,
    drawn,
    asOurs,
    /** The GM's wording of a row, if there is one. */
    wording: (world: World, row: string) => rows(world).find((each) => each.id === row)?.text || undefined,
    async read(tools: Pick<Tools, "world" | "dice">, total: number): Promise<{ as?: number; drawn?: string }> {
      const [as, text] = [asOurs(tools.world, total), await drawn(tools)];
      return { ...(as !== total && { as }), ...(text && { drawn: text.slice(0, LIMITS.name) }) };
    },
  };
}
