import type { Awaited } from "../definition/procedure";
import type { Loaded } from "../storage/load";
import { playersOf } from "../world";
import type { Viewer } from "./scope";

/** Whether this player, or an actor that they play, has a place in it. */
export function takesPart({ world, user }: Viewer, { procedure, state }: Loaded): boolean {
  const people: Omit<Awaited, "name">[] = procedure.lifetime === "play" ? procedure.participants(state) : [];
  return people.some((each) => playersOf(world, each).includes(user.id));
}
