import { isLocked } from "../engine/box";
import type { Viewer } from "../engine/sight";

/** For the `secrecy` template, which tells a GM how well what is beside it is kept. */
export function secrecyView({ world, user }: Viewer) {
  if (!user.isGM) return undefined;
  const keys = world.keys();
  return { isSet: keys.current !== null, isLocked: isLocked(keys) };
}
