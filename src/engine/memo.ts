import { isTree, same } from "./change";

/** Unlike `structuredClone`, it shares the texts, which makes comparing them free. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  return isTree(value) ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyOf(each)])) : value;
}

/** Since every reader gets the same one. */
export function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/**
 * Reads stored data once. For the newest `places` places, it keeps what was made of the data last seen there.
 * `read` is given a copy, so that nothing of Foundry's own is kept or frozen.
 */
export function memo<T>(places: number) {
  const kept = new Map<string, { copy: unknown; value: T }>();
  return (place: string, stored: unknown, read: (copy: unknown) => T): T => {
    const known = kept.get(place);
    if (known && same(known.copy, stored)) return known.value;
    const copy = copyOf(stored);
    const value = frozen(read(copy));
    kept.delete(place);
    kept.set(place, { copy, value });
    if (kept.size > places) kept.delete(kept.keys().next().value ?? "");
    return value;
  };
}
