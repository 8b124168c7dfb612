import { valueAt, type Change } from "../change";
import { LIMITS } from "../limits";
import { entryChange, historyPath, type Entry, type Head, type StoredChange } from "./ledger";

/*
 * What keeps the history small. A list or a text changes whole, so of a long one only the stretch of its JSON that
 * differs is stored, and the rest is taken from the value as it stands at the undo.
 */

const LONG = 600;

export function shortened(change: Change): StoredChange {
  if (change.before === undefined || change.after === undefined) return change;
  const [before, after] = [JSON.stringify(change.before), JSON.stringify(change.after)];
  const shorter = Math.min(before.length, after.length);
  if (shorter < LONG) return change;
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // Out to the nearest commas, so that ids and boxes stay whole for an import or a new key to rewrite.
  while (head > 0 && after[head - 1] !== ",") head--;
  while (tail > 0 && after.at(-tail) !== ",") tail--;
  const middle = (text: string) => text.slice(head, text.length - tail);
  return { path: change.path, before: middle(before), after: middle(after), within: { head, tail } };
}

/** The whole change. Undefined if only a stretch was stored, and the value in `root` has changed since. */
export function inFull(root: unknown, { within, ...change }: StoredChange): Change | undefined {
  if (!within) return change;
  const after = valueAt(root, change.path);
  const text = JSON.stringify(after) ?? "";
  const end = text.length - within.tail;
  if (text.slice(within.head, end) !== change.after) return undefined;
  try {
    const before: unknown = JSON.parse(text.slice(0, within.head) + String(change.before) + text.slice(end));
    return { path: change.path, before, after };
  } catch {
    return undefined;
  }
}

/**
 * Adds a move to the history, which drops its oldest to stay within both limits. The newest move that is larger than
 * the whole limit, such as an import or a clearing, is kept besides, since that is the one most worth undoing.
 */
export function withEntry(flags: unknown, procedure: string, head: Head, entry: Entry) {
  const height = head.height + 1;
  const added = entryChange(procedure, height, entry);
  const changes: Change[] = [added];
  let [undoable, bytes, hasLarge] = [0, 0, false];
  for (let back = 0; back < Math.min(LIMITS.undoDepth, height); back++) {
    const path = historyPath(procedure, height - back);
    const text = back === 0 ? added.after : valueAt(flags, path);
    const size = typeof text === "string" ? text.length : 0;
    if (size > LIMITS.historyBytes && !hasLarge) hasLarge = true;
    else bytes += size;
    if (back <= head.undoable && bytes <= LIMITS.historyBytes) undoable++;
    else if (text !== undefined) changes.push({ path });
  }
  return { changes, head: { height, undoable } };
}
