/*
 * Which painting read what. A key is a document's UUID, or one of the names below.
 */

export const USERS = "users";
export const ACTORS = "actors";
export const TOKENS = "tokens";
export const FACES = "faces";
export const REFEREE = "referee";
export const PLAYS = "plays";
export const ENTRIES = "entries";
/** A journal entry or a message has changed, and so the timeline may have. */
export const HISTORY = "history";
export const SWITCHES = "switches";
export const SELECTION = "selection";
export const TARGETS = "targets";
export const KEYS = "keys";
export const TABLES = "tables";
export const PACKS = "packs";
export const MAPPING = "mapping";
/** A GM's move was refused for want of the key to the secrets. */
export const WANTS_KEY = "wantsKey";
/** Whatever is painted has read this. */
export const CATALOG = "catalog";
export const CONNECTION = "connection";

let reading: Set<string> | undefined;
let known: Map<string, unknown> | undefined;
let changedKeys: Set<string> | undefined;
const listeners: ((keys: ReadonlySet<string>) => void)[] = [];

export function noteRead(key: string): void {
  reading?.add(key);
}

export function recordReads<T>(reads: Set<string>, read: () => T): T {
  const outer = { reading, known };
  [reading, known] = [reads, new Map()];
  try {
    return read();
  } finally {
    ({ reading, known } = outer);
  }
}

/** Nothing changes during one painting, so there a reader answers each question once. */
export function steady<Args extends [string?], T>(name: string, read: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    const key = `${name} ${args[0]}`;
    if (known && !known.has(key)) known.set(key, read(...args));
    return known ? (known.get(key) as T) : read(...args);
  };
}

/** Changes of one tick are announced together. */
export function changed(...keys: string[]): void {
  if (!changedKeys) {
    const batch = (changedKeys = new Set<string>());
    queueMicrotask(() => {
      changedKeys = undefined;
      for (const listener of listeners) listener(batch);
    });
  }
  for (const key of keys) changedKeys.add(key);
}

export function onChanges(listener: (keys: ReadonlySet<string>) => void): void {
  listeners.push(listener);
}
