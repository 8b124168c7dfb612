// The records of those whom an import did not find here. They wait in the campaign's records, and travel with them.
import * as v from "valibot";
import { isTree, patched, valueAt, type Change, type Tree } from "../engine/change";
import { holderSchema, type Backup, type Holder } from "./file";
import { hasData, renamed, type Match } from "./match";

const FLAG = "absent";

export const pathOfAbsent = (uuid: string) => [FLAG, uuid.replaceAll(".", "_")];

export function absentIn(book: unknown): Holder[] {
  const kept = valueAt(book, [FLAG]);
  return Object.values(isTree(kept) ? kept : {}).filter((each) => v.is(holderSchema, each));
}

function changed(book: Tree | undefined, changes: Change[]): Tree | undefined {
  return changes.length > 0 ? Object.assign({}, patched(book, changes)) : book;
}

/** The file as it would have been written in this world. Nobody's records are dropped, nor those that wait here already. */
export function rehomed(backup: Backup, matches: readonly Match[], earlier: readonly Holder[] = []): Backup {
  const held = matches.filter(({ from }) => hasData(from));
  const inFile = new Set([...held.map(({ from }) => from), ...absentIn(backup.book)].map(({ uuid }) => uuid));
  const waiting = [
    ...earlier.filter(({ uuid }) => backup.scope === "all" && !inFile.has(uuid)),
    ...held.flatMap(({ from, to }) => (to ? [] : from)),
  ].map((holder) => ({ path: pathOfAbsent(holder.uuid), after: holder }));
  const holders = held.flatMap(({ from, to }) => (to ? from : []));
  return renamed({ ...backup, holders, book: changed(backup.book, waiting) }, matches);
}

/** This world's own backup, once those who were waiting have arrived and whatever named them has followed. */
export function withArrivals(now: Backup, matches: readonly Match[]): Backup {
  const arrivals = matches.filter(({ to }) => to);
  const staying = now.holders.filter((holder) => hasData(holder) && !arrivals.some(({ to }) => to === holder.uuid));
  const holders = [...staying, ...arrivals.map(({ from }) => from)];
  const book = changed(
    now.book,
    arrivals.map(({ from }) => ({ path: pathOfAbsent(from.uuid) })),
  );
  return renamed({ ...now, holders, book, empty: [] }, arrivals);
}
