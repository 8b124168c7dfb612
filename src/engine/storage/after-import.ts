import { treeOf, type Tree } from "../change";
import { keeps, type ListedProcedure } from "../definition/listing";
import { pathOfSecret, SECRETS } from "../secrets/secret-flags";
import { EVENTS } from "./events";

/** The flags that all procedures share, and the path that each of their keys stands for. */
const SHARED: Record<string, (key: string) => string[]> = {
  formats: (id) => ["ledgers", id],
  ledgers: (id) => ["ledgers", id],
  [SECRETS]: pathOfSecret,
};

/** A document's flags after an import over it. Each record or play that the import brings wins whole; the others stay. */
export function afterImport(procedures: readonly ListedProcedure[], before: unknown, imported: unknown): Tree {
  const [old, brought] = [treeOf(before), treeOf(imported)];
  const paths = [
    ...Object.keys(brought).map((flag) => [flag]),
    ...Object.keys(treeOf(brought.ledgers)).map((id) => ["ledgers", id]),
    ...Object.keys(treeOf(brought[SECRETS])).map(pathOfSecret),
  ];
  const replaced = procedures.filter((each) => paths.some((path) => keeps(each, path)));
  const merged = (own: unknown, theirs: unknown, pathOf: (key: string) => string[]): Tree => {
    const kept = Object.entries(treeOf(own)).filter(([key]) => !replaced.some((each) => keeps(each, pathOf(key))));
    return { ...Object.fromEntries(kept), ...treeOf(theirs) };
  };
  const next = merged(old, brought, (flag) => [flag]);
  for (const [flag, pathOf] of Object.entries(SHARED)) {
    if (flag in next) next[flag] = merged(old[flag], brought[flag], pathOf);
  }
  // A play's events go with it. An actor's are the campaign's history, whatever its sheet becomes.
  if (EVENTS in next && replaced.every(({ lifetime }) => lifetime === "record"))
    next[EVENTS] = { ...treeOf(old[EVENTS]), ...treeOf(brought[EVENTS]) };
  return next;
}
