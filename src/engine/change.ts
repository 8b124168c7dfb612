export type Tree = Record<string, unknown>;

/** One value's absolute before and after. A side that is left out means "not there". */
export interface Change {
  path: string[];
  before?: unknown;
  after?: unknown;
}

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce((node, key) => (isTree(node) ? node[key] : undefined), root);
}

/** Looks up an id that came from outside, which must not find "constructor" or the like. */
export function entryAt<Entry>(list: Record<string, Entry>, id: string): Entry | undefined {
  return Object.hasOwn(list, id) ? list[id] : undefined;
}

export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (!isTree(a) || !isTree(b)) return false;
  for (const key in a) if (!same(a[key], b[key])) return false;
  for (const key in b) if (!(key in a) && b[key] !== undefined) return false;
  return true;
}

/** The smallest changes that turn one tree into the other. Arrays change whole, as they do in Foundry. */
export function diff(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (before === after) return [];
  if (isTree(before) && isTree(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) => diff(before[key], after[key], [...path, key]));
  }
  return same(before, after) ? [] : [{ path, before, after }];
}

/** A copy of `root` with every change made. Each tree on the way is copied once, however many changes it takes. */
export function patched(root: unknown, changes: readonly Change[]): unknown {
  const copies = new WeakSet<Tree>();
  function withValue(node: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
    if (key === undefined) return value;
    if (value === undefined && !isTree(node)) return node;
    const copy = isTree(node) && copies.has(node) ? node : { ...(isTree(node) ? node : {}) };
    copies.add(copy);
    const next = withValue(entryAt(copy, key), rest, value);
    if (next === undefined) delete copy[key];
    // Defined rather than assigned, so that `__proto__` is a key like any other.
    else Object.defineProperty(copy, key, { value: next, enumerable: true, writable: true, configurable: true });
    return copy;
  }
  return changes.reduce((node, change) => withValue(node, change.path, change.after), root);
}

export function reversed({ path, before, after }: Change): Change {
  return { path, before: after, after: before };
}

export const treeOf = (value: unknown): Tree => (isTree(value) ? value : {});
