import type { World } from "../engine/world";

/** A list from the language file, in which each line is one entry. */
export function listed(world: World, key: string): string[] {
  return world
    .say({ key, data: { or: "" } })
    .split("\n")
    .filter(Boolean);
}
