// The rule of Shadowdark that bears on hit points.
import { fallInTracker } from "./falling.js";

/** Whoever drops to 0 is marked as defeated. It has no setting for that, and healing does not take the mark away. */
export async function damage(actor, amount, multiplier = 1) {
  const { value, max } = actor.system.attributes.hp;
  const left = Math.max(0, Math.min(value - Math.floor(amount * multiplier), max));
  await actor.update({ "system.attributes.hp.value": left });
  if (left === 0 && multiplier === 1) await fallInTracker(actor);
}
