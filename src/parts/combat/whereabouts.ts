import * as v from "valibot";
import type { Subsystem } from "../../engine/definition/subsystem";
import { STATUS } from "../../engine/moves/effect-kinds";
import { running } from "../../engine/storage/load";
import { type World } from "../../engine/world";
import { isUnique } from "../people/person";
import { isDefeated } from "../people/party";
import { combatEntries, fighterSchema, isIn } from "./state";

const anyCombat = v.object({ ...combatEntries, fighters: v.record(v.string(), fighterSchema) });

/** An actor's places in those of these subsystems' fights that have not been put away. */
function placesOf(world: World, uuid: string, subsystems: readonly Subsystem[]) {
  return subsystems
    .flatMap(({ procedures }) => procedures)
    .flatMap((play) => (play.lifetime === "play" ? running(world, play) : []))
    .flatMap(({ state }) => {
      const combat = v.safeParse(anyCombat, state);
      if (!combat.success) return [];
      const { fighters, ending } = combat.output;
      return Object.values(fighters).flatMap((fighter) =>
        fighter.uuid === uuid ? { fighter, isOver: ending !== null } : [],
      );
    });
}

export function isFighting(world: World, uuid: string, subsystem: string): boolean {
  const own = world.catalog.subsystems.filter(({ id }) => id === subsystem);
  return placesOf(world, uuid, own).some(({ fighter, isOver }) => !isOver && isIn(fighter));
}

/** By Foundry's mark, by hit points, or in a fight. */
export function hasFallen(world: World, uuid: string | null): boolean {
  if (!isUnique(uuid)) return false;
  const { hp = 1, maxHp } = world.facts(uuid);
  return (
    isDefeated(world, uuid) ||
    (!!maxHp && hp <= 0) ||
    placesOf(world, uuid, world.catalog.subsystems).some(({ fighter }) => fighter.status === "down")
  );
}

/** A name, a likeness or a compendium's creature has no actor of its own to bear the mark of the defeated. */
export function canBeMarked(world: World, uuid: string | null): uuid is string {
  return isUnique(uuid) && world.flags(STATUS + uuid) !== undefined;
}
