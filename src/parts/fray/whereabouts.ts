import * as v from "valibot";
import { valueAt } from "../../engine/change";
import { running } from "../../engine/load";
import { STATUS, type World } from "../../engine/world";
import { fighterSchema, frayEntries, isIn, type Fighter } from "./state";

const anyFray = v.object({ ...frayEntries, fighters: v.record(v.string(), fighterSchema) });

/** An actor's places in the fights that have not been put away. */
function placesOf(world: World, uuid: string): { fighter: Fighter; subsystem: string; isOver: boolean }[] {
  return world.catalog.subsystems
    .flatMap(({ procedures }) => procedures)
    .flatMap((play) =>
      (play.lifetime === "play" ? running(world, play) : []).flatMap(({ state }) =>
        v.is(anyFray, state)
          ? Object.values(v.parse(anyFray, state).fighters)
              .filter((fighter) => fighter.uuid === uuid)
              .map((fighter) => ({ fighter, subsystem: play.subsystem, isOver: state.ending !== null }))
          : [],
      ),
    );
}

export function isFighting(world: World, uuid: string, subsystem: string): boolean {
  return placesOf(world, uuid).some((place) => place.subsystem === subsystem && !place.isOver && isIn(place.fighter));
}

export function isDefeated(world: World, uuid: string | null): boolean {
  return uuid !== null && valueAt(world.flags(STATUS + uuid), ["isDefeated"]) === true;
}

/** By Foundry's mark, by hit points, or in a fight. */
export function hasFallen(world: World, uuid: string | null): boolean {
  if (uuid === null) return false;
  const { hp = 1, maxHp } = world.facts(uuid);
  return (
    isDefeated(world, uuid) ||
    (!!maxHp && hp <= 0) ||
    placesOf(world, uuid).some(({ fighter }) => fighter.status === "down")
  );
}
