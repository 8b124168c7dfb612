import * as v from "valibot";
import { LIMITS } from "../engine/limits";
import { recordOf } from "../engine/load";
import { panel } from "../engine/panel";
import type { Viewer } from "../engine/sight";
import { phrase, refuse, type Phrase, type Word } from "../engine/phrase";
import { HOUSE_RULE, isGM, movesOf, NO_PAYLOAD, type RecordProcedure, type Tools } from "../engine/procedure";
import { BOOK, type World } from "../engine/world";
import { wholeNumber } from "./field";
import { drawnFor, standInControl } from "./stand-ins";

export interface Row<Id extends string = string> {
  id: Id;
  from: number;
  to: number;
  /** The GM's wording, or "" for ours. */
  text: string;
}

export function rangeOf({ from, to }: { from: number; to: number }): string {
  return from === to ? `${from}` : `${from}–${to}`;
}

/** A total past either end falls on the end row. */
export function rowFor<R extends Row>(rows: readonly [R, ...R[]], total: number): R {
  return rows.findLast((row) => row.from <= total) ?? rows[0];
}

/** Refuses rows that leave a gap, overlap, or do not run from `lowest` to `highest`. */
export function mustCover(rows: readonly Row[], lowest: number, highest: number, label: (row: Row) => Word): void {
  let next = lowest;
  for (const row of rows) {
    if (row.to < row.from) refuse("core.table.backwards", { row: label(row) });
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

  const record: RecordProcedure<Edits> = {
    id: `${id}-table`,
    subsystem,
    ...HOUSE_RULE,
    format: 1,
    schema,
    moves: {
      edit: move({
        // A row with no `from` starts where the one before it ends.
        payload: v.object({ rows: v.pipe(v.array(v.partial(editSchema, ["from"])), v.length(rest.length + 1)) }),
        may: isGM,
        make({ state, log }, given) {
          const rows = given.rows.map((row, index) => ({
            ...row,
            from: row.from ?? (given.rows[index - 1]?.to ?? first.from - 1) + 1,
          }));
          mustCover(rowsWith(rows), first.from, (rest.at(-1) ?? first).to, label);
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
    title: () => phrase("core.table.edit"),
  };

  const editor = (viewer: Viewer) =>
    panel(viewer, record, BOOK, ({ state, offer }) => ({
      template: "table",
      view: {
        rows: rowsWith(state[flag]).map((row) => ({ ...row, ours: ours(row) })),
        edit: offer("edit"),
        reset: offer("reset"),
        standIn: standInControl(viewer, record.id),
      },
    }));
  return {
    record,
    label,
    panel: editor,
    standard: rowsWith(),
    drawn: (tools: Pick<Tools, "world" | "dice">) => drawnFor(tools, record.id),
    rows: (world: World) => rowsWith(recordOf(world, record, BOOK)?.[flag]),
  };
}
