import * as v from "valibot";
import { valueAt } from "../../engine/change";
import { refuse } from "../../engine/phrase";
import { openingSchema, type Opening } from "../../engine/secrets/seals";
import { MODULE } from "../module";

/*
 * This browser's sealed choices, by hash. Not a client setting: its tabs would overwrite one another's whole list.
 */

const KEPT_FOR = 24 * 60 * 60 * 1000;

function prefix(): string {
  return `${MODULE}.sealed.${game.world.id}.${game.user.id}.`;
}

function read(key: string): unknown {
  return v.parse(v.fallback(v.pipe(v.string(), v.parseJson()), undefined), localStorage.getItem(key));
}

export function keep(hash: string, opening: Opening): void {
  try {
    localStorage.setItem(prefix() + hash, JSON.stringify({ ...opening, at: Date.now() }));
  } catch {
    refuse("core.seal.noStorage");
  }
}

export function kept(hash: string): Opening | undefined {
  const result = v.safeParse(openingSchema, read(prefix() + hash));
  return result.success ? result.output : undefined;
}

/** Drops old choices that no play is waiting on. */
export function sweep(wanted: ReadonlySet<string>): void {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix()))) {
    const isRecent = Date.now() - Number(valueAt(read(key), ["at"])) < KEPT_FOR;
    if (!isRecent && !wanted.has(key.slice(prefix().length))) localStorage.removeItem(key);
  }
}
