import { state } from "./state.js";

/** What systems do to one who drops to 0 in a fight: the tracker's skull, and the mark on the token. */
export async function fallInTracker(actor) {
  const places = state.collections.combats.contents.flatMap(({ combatants }) =>
    combatants.filter((each) => each.actor === actor),
  );
  for (const place of places) await place.update({ defeated: true });
  if (places.length > 0) await actor.toggleStatusEffect("dead", { active: true });
}
