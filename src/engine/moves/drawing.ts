import { phrase } from "../phrase";
import type { Dice, Link, Store } from "../world";

/** A roll on a row that has been drawn, or on no row, is made again. */
const TRIES = 1000;
/** And so, less patiently, is one whose text is not wanted. */
const FRESH_TRIES = 10;
const DEEPEST = 5;

type Mark = [table: string, row: string];

/** One move's rolls on RollTables. `useUp` is told of each row that must not come again. */
export function drawing(store: Store, useUp: (...mark: Mark) => void): Dice["draw"] {
  const used: Mark[] = [];
  let actors: Link[] = [];

  async function draw(uuid: string, given: number | undefined, depth: number): Promise<string> {
    const table = depth < DEEPEST ? await store.rollTable(uuid) : undefined;
    if (!table) return "";
    const gone = new Set(used.flatMap(([table, row]) => (table === uuid ? row : [])));
    const left = table.rows.filter(({ id, isDrawn }) => given !== undefined || !(isDrawn || gone.has(id)));
    for (let tries = 0; tries < (given === undefined ? TRIES : 1) && left.length > 0; tries++) {
      const total = given ?? (await table.roll());
      const rows = left.filter(({ from, to }) => from <= total && total <= to);
      const texts = [];
      for (const row of rows) {
        if (table.usesUp && given === undefined) used.push([uuid, row.id]);
        actors.push(...(row.actors ?? []));
        texts.push((row.table && (await draw(row.table, undefined, depth + 1))) || (await row.read()));
      }
      if (rows.length > 0) return texts.filter(Boolean).join("; ");
    }
    store.warn(phrase("core.table.spent", { name: table.name }));
    return "";
  }

  return async (uuid, { total, fresh = () => true, linked } = {}) => {
    const before = used.length;
    for (let tries = 0; tries < FRESH_TRIES; tries++) {
      actors = [];
      const text = await draw(uuid, total, 0);
      if (!text || fresh(text)) {
        for (const mark of used.slice(before)) useUp(...mark);
        linked?.(actors);
        return text;
      }
      used.length = before;
    }
    return "";
  };
}
