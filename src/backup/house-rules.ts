import { patched, valueAt, type Tree } from "../engine/change";
import { flagsOfRecord } from "../engine/definition/procedure";
import type { World } from "../engine/world";

function pathsOfRules({ catalog }: World): string[][] {
  return catalog.procedures
    .filter((each) => each.lifetime === "record" && each.isHouseRule)
    .flatMap((record) => [["formats", record.id], ...flagsOfRecord(record).map((flag) => [flag])]);
}

/** The campaign's records `book`, with the house rules of `from` in place of its own. */
export function withRulesOf(world: World, from: unknown, book: unknown): Tree {
  const changes = pathsOfRules(world)
    .map((path) => ({ path, after: valueAt(from, path) }))
    .filter(({ path, after }) => after !== undefined || valueAt(book, path) !== undefined);
  return Object.assign({}, patched(book, changes));
}
