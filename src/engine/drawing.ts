import { phrase } from "./phrase";
import type { Store } from "./world";

/** A roll on a row that has been drawn, or on no row, is made again. */
const TRIES = 1000;
const DEEPEST = 5;

/** One move's rolls on RollTables. `useUp` is told of each row that must not come again. */
export function drawing(store: Store, useUp: (table: string, row: string) => void) {
  const used = new Set<string>();

  async function draw(uuid: string, given: number | undefined, depth: number): Promise<string> {
    const table = depth < DEEPEST ? await store.rollTable(uuid) : undefined;
    if (!table) return "";
    const left = table.rows.filter(({ id, isDrawn }) => given !== undefined || !(isDrawn || used.has(uuid + id)));
    for (let tries = 0; tries < (given === undefined ? TRIES : 1) && left.length > 0; tries++) {
      const total = given ?? (await table.roll());
      const rows = left.filter(({ from, to }) => from <= total && total <= to);
      const texts = [];
      for (const row of rows) {
        if (table.usesUp && given === undefined) {
          used.add(uuid + row.id);
          useUp(uuid, row.id);
        }
        texts.push((row.table && (await draw(row.table, undefined, depth + 1))) || (await row.read()));
      }
      if (rows.length > 0) return texts.filter(Boolean).join("; ");
    }
    store.warn(phrase("core.table.spent", { name: table.name }));
    return "";
  }

  return (uuid: string, total?: number) => draw(uuid, total, 0);
}
