import { isTree } from "./change";
import type { Loaded } from "./load";
import type { Viewer } from "./sight";
import { playersOf } from "./world";

function mentions(value: unknown, ids: ReadonlySet<string>): boolean {
  if (typeof value === "string") return ids.has(value);
  const parts: unknown[] = Array.isArray(value) ? value : isTree(value) ? Object.entries(value).flat() : [];
  return parts.some((part) => mentions(part, ids));
}

/** Whether this player, or an actor that they play, has a place in it. */
export function takesPart({ world, user }: Viewer, { state }: Loaded): boolean {
  const own = world.actors().filter(({ uuid }) => playersOf(world, { uuid }).includes(user.id));
  return mentions(state, new Set([user.id, ...own.map(({ uuid }) => uuid)]));
}
