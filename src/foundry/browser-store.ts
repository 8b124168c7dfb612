import * as v from "valibot";
import type { Schema } from "../engine/input";
import { MODULE } from "./module";

/** Two weekly sessions, and a day. */
const KEPT_FOR = 15 * 24 * 60 * 60 * 1000;
/** In characters. Storage is small, and is shared with sealed choices and with other modules. */
const ROOM = 300_000;
const MOST_ENTRIES = 200;

/**
 * What this user has begun in this world and not yet sent, kept in this browser so that it outlasts a reload.
 * One key each, since tabs would overwrite one another's whole list. It is a courtesy, so nothing here throws.
 */
export function browserStore(kind: string, { keptFor = KEPT_FOR, room = ROOM } = {}) {
  const prefix = () => `${MODULE}.${kind}.${game.world.id}.${game.user.id}.`;
  const entrySchema = v.pipe(v.string(), v.parseJson(), v.object({ at: v.number(), value: v.unknown() }));

  /** Newest first, having removed what is damaged, old, or more than there is room for. */
  function sweep() {
    const start = prefix();
    const stored = Object.keys(localStorage)
      .filter((key) => key.startsWith(start))
      .map((key) => {
        const text = localStorage.getItem(key) ?? "";
        const entry = v.safeParse(entrySchema, text);
        return { key, size: key.length + text.length, ...(entry.success ? entry.output : { at: 0, value: null }) };
      })
      .sort((a, b) => b.at - a.at);
    let used = 0;
    return stored.flatMap(({ key, size, at, value }, index) => {
      const isKept = Date.now() - at < keptFor && index < MOST_ENTRIES && used + size <= room;
      if (isKept) used += size;
      else localStorage.removeItem(key);
      return isKept ? { id: key.slice(start.length), value } : [];
    });
  }

  function safely<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch {
      // Storage is full or forbidden. What was typed still lasts as long as the page.
      return undefined;
    }
  }

  const drop = (id: string) => safely(() => localStorage.removeItem(prefix() + id));

  return {
    drop,
    /** Says whether there was room. */
    keep(id: string, value: unknown): boolean {
      const isKept = safely(() => {
        const isNew = localStorage.getItem(prefix() + id) === null;
        // Better none than an older one, should this not fit.
        if (room < Infinity) drop(id);
        const text = JSON.stringify({ at: Date.now(), value });
        if (text.length < room) localStorage.setItem(prefix() + id, text);
        if (isNew) sweep();
        return text.length < room;
      });
      return isKept ?? false;
    },
    /** Those that fit the schema, oldest first. With `only`, the others are neither read nor removed. */
    read<T>(schema: Schema<T>, only?: string): [string, T][] {
      const entries = (safely(sweep) ?? []).filter(({ id }) => only === undefined || id === only);
      return entries.reverse().flatMap(({ id, value }): [string, T][] => {
        const result = v.safeParse(schema, value);
        if (!result.success) drop(id);
        return result.success ? [[id, result.output]] : [];
      });
    },
  };
}
