import { valueAt, type Change } from "../../engine/change";
import { type RollTable as Ready, type World } from "../../engine/world";
import { noteRead, TABLES } from "../changes";
import { listedIn, packed } from "./compendiums";
import { actorsInRow, glanceAtRow, readRow, totalOf } from "./row-text";

export function rollTables(): ReturnType<World["rollTables"]> {
  noteRead(TABLES);
  return [...game.tables.map(({ uuid, name }) => ({ uuid, name })), ...listedIn("RollTable")];
}

const worldTable = (uuid: string) => game.tables.find((table) => table.uuid === uuid);

/** A link may be to anything, and `fromUuidSync` throws for some. */
function nameOf(uuid: string): string | undefined {
  try {
    const name = valueAt(fromUuidSync(uuid), ["name"]);
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}

const rangeOf = ({ range }: TableResult.Implementation) => ({ from: Number(range[0]), to: Number(range[1]) });

export function rowsOfTable(uuid: string) {
  noteRead(TABLES);
  const table = worldTable(uuid) ?? packed(uuid);
  const results = table instanceof RollTable ? table.results.contents : [];
  return results.map((result) => ({ ...rangeOf(result), text: glanceAtRow(result, nameOf) }));
}

export async function rollTable(uuid: string): Promise<Ready | undefined> {
  const table: unknown = /(^|\.)RollTable\.\w+$/.test(uuid) ? await fromUuid(uuid) : undefined;
  if (!(table instanceof RollTable)) return undefined;
  const rows = table.results.map((result) => ({
    id: result.id ?? "",
    ...rangeOf(result),
    isDrawn: result.drawn,
    table: result.documentUuid ?? undefined,
    actors: actorsInRow(result, nameOf),
    read: () => readRow(result),
  }));
  const formula = table.formula || `1d${Math.max(1, ...rows.map(({ to }) => to))}`;
  // As in Foundry, a table in a compendium is never written to.
  return { name: table.name, usesUp: !table.replacement && !table.pack, rows, roll: () => totalOf(formula) };
}

/** Only of a table that is drawn without replacement, since a player's ledger may ask for this. */
function markable(drawn: string) {
  noteRead(TABLES);
  const table = worldTable(drawn);
  return table?.replacement ? undefined : table;
}

export function storedDrawn(drawn: string): unknown {
  const table = markable(drawn);
  return table && Object.fromEntries(table.results.map((result): [string, boolean] => [result.id ?? "", result.drawn]));
}

export async function writeDrawn(drawn: string, changes: readonly Change[]): Promise<void> {
  const table = markable(drawn);
  const updates = changes.flatMap(({ path: [_id = ""], after }) =>
    table?.results.has(_id) ? { _id, drawn: after === true } : [],
  );
  if (updates.length > 0) await table?.updateEmbeddedDocuments("TableResult", updates);
}
