import { valueAt, type Change } from "../../engine/change";
import { refuse } from "../../engine/phrase";
import { homeAt } from "./homes";
import { shapeOf } from "./shapes";

function actorOf(status: string): Actor.Implementation | undefined {
  const home = homeAt(status);
  return home instanceof Actor ? shapeOf(home) : undefined;
}

function combatantsOf({ uuid }: Actor.Implementation) {
  return game.combats.contents.flatMap((combat) => combat.combatants.filter((each) => each.actor?.uuid === uuid));
}

/** Systems and modules mark the actor, its place in the tracker, or both. */
export function storedStatus(status: string): unknown {
  const actor = actorOf(status);
  if (!actor) return undefined;
  const places = combatantsOf(actor);
  const isStruckOff = places.length > 0 && places.every(({ defeated }) => defeated);
  return { isDefeated: isStruckOff || actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) };
}

/** As the tracker's own skull does it. */
export async function writeStatus(status: string, changes: readonly Change[]): Promise<void> {
  const actor = actorOf(status) ?? refuse("core.refused.gone");
  const defeated =
    valueAt(
      changes.find(({ path }) => path[0] === "isDefeated"),
      ["after"],
    ) === true;
  for (const each of combatantsOf(actor)) await each.update({ defeated });
  await actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: defeated, overlay: true });
}
