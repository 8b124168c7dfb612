import { valueAt, type Change } from "../engine/change";
import { refuse } from "../engine/phrase";
import { STATUS } from "../engine/world";
import { homeAt } from "./documents";

function actorOf(status: string): Actor.Implementation | undefined {
  const home = homeAt(status.slice(STATUS.length));
  return home instanceof Actor ? home : undefined;
}

export function storedStatus(status: string): unknown {
  const actor = actorOf(status);
  return actor && { isDefeated: actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) };
}

/** As the tracker's own skull does it. The status comes last, since it is what is read back. */
export async function writeStatus(status: string, changes: readonly Change[]): Promise<void> {
  const actor = actorOf(status) ?? refuse("core.refused.gone");
  const defeated =
    valueAt(
      changes.find(({ path }) => path[0] === "isDefeated"),
      ["after"],
    ) === true;
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  for (const each of combatants) if (each.actor?.uuid === actor.uuid) await each.update({ defeated });
  await actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: defeated, overlay: true });
}
