import type { World } from "../../engine/world";
import { knownView } from "../../parts/person";
import type { Stirring } from "./rules";
import type { Haunter } from "./souls";

/** With more of the dead than this, they stand close together under one count. */
const ROOM_FOR = 3;

export const STIRRING_ICONS: Record<Stirring, string> = { rests: "bed", glimpsed: "eye", walks: "ghost" };

/** For the `undead/haunt` template: each of the dead as a spirit rising against the line of sanctity. */
export function hauntView(world: World, dead: readonly Haunter[], holy: number) {
  const levels = [holy, ...dead.map(({ level }) => level)];
  const [low, high] = [Math.min(0, ...levels), Math.max(1, ...levels)];
  const height = (level: number) => Math.round((100 * (level - low)) / (high - low));
  const count = (wanted: Stirring) => dead.filter(({ state }) => state === wanted).length;
  return {
    holy,
    crowd: dead.length > ROOM_FOR && { walks: count("walks"), glimpsed: count("glimpsed"), rests: count("rests") },
    line: height(holy),
    dead: dead.map(({ id, soul, level, margin, state }) => ({
      id,
      person: knownView(world, soul),
      level,
      margin,
      state,
      icon: STIRRING_ICONS[state],
      height: height(level),
      byGm: soul.override !== null || Object.values(soul.rites).some(({ byGm }) => byGm),
    })),
  };
}

/** The same with the ratings hidden: only those whom the characters could notice, and no number. */
export function veiledView(world: World, dead: readonly Haunter[]) {
  return dead
    .filter(({ state }) => state !== "rests")
    .map(({ id, soul, state }) => ({ id, person: knownView(world, soul), state, icon: STIRRING_ICONS[state] }))
    .sort((a, b) => a.person.name.localeCompare(b.person.name));
}
