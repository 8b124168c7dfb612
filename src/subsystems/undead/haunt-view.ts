import type { World } from "../../sdk";
import { knownView, type Person } from "../../sdk/people";
import type { Perceived } from "./perceived";
import type { Stirring } from "./rules";
import type { Haunter } from "./souls";

/** With more of the dead than this, they stand close together under one count. */
const ROOM_FOR = 3;

export const STIRRING_ICONS: Record<Stirring, string> = { rests: "bed", glimpsed: "eye", walks: "ghost" };

/** One of the dead with their rating, as much as this viewer knows. */
export interface Spirit extends Pick<Haunter, "id" | "level" | "margin" | "state"> {
  soul: Person;
  byGm?: boolean;
}

export function spiritsOf(dead: readonly Haunter[]): Spirit[] {
  return dead.map((each) => {
    const { override, rites } = each.soul;
    return { ...each, byGm: override !== null || Object.values(rites).some(({ byGm }) => byGm) };
  });
}

/** Those whom players notice, where the ratings are not hidden. */
export function noticedSpirits({ dead }: Perceived, holy: number): Spirit[] {
  return Object.entries(dead)
    .flatMap(([id, { level, state, ...soul }]) =>
      level === null ? [] : { id, soul, state, level, margin: level - holy },
    )
    .sort((a, b) => b.level - a.level);
}

/** For the `undead/haunt` template: each of the dead as a spirit rising against the line of sanctity. */
export function hauntView(world: World, dead: readonly Spirit[], holy: number) {
  const levels = [holy, ...dead.map(({ level }) => level)];
  const [low, high] = [Math.min(0, ...levels), Math.max(1, ...levels)];
  const height = (level: number) => Math.round((100 * (level - low)) / (high - low));
  const count = (wanted: Stirring) => dead.filter(({ state }) => state === wanted).length;
  return {
    holy,
    crowd: dead.length > ROOM_FOR && { walks: count("walks"), glimpsed: count("glimpsed"), rests: count("rests") },
    line: height(holy),
    dead: dead.map(({ soul, ...spirit }) => ({
      ...spirit,
      person: knownView(world, soul),
      icon: STIRRING_ICONS[spirit.state],
      height: height(spirit.level),
    })),
  };
}

/** The same with the ratings hidden. */
export function veiledView(world: World, { dead }: Perceived) {
  return Object.entries(dead)
    .map(([id, soul]) => ({ id, person: knownView(world, soul), state: soul.state, icon: STIRRING_ICONS[soul.state] }))
    .sort((a, b) => a.person.name.localeCompare(b.person.name));
}
