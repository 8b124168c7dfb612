import type { OnMap } from "../../engine/definition/procedure";
import { attempt, phrase } from "../../engine/phrase";
import { running } from "../../engine/storage/load";
import { viewScopeOf, type Viewer } from "../../engine/view/scope";
import type { World } from "../../engine/world";
import { isSameText, unnumbered } from "../people/person";

/** By actor, as the newest play has them. */
export function onMapFor(viewer: Viewer): Map<string, OnMap> {
  const { world } = viewer;
  const all = world.catalog.procedures.flatMap((play) => {
    if (play.lifetime !== "play" || !play.onMap || !world.isOn(play.subsystem)) return [];
    return running(world, play).map((loaded) => ({
      place: world.livePlays().findIndex(({ uuid }) => uuid === loaded.target.uuid),
      shown: attempt(() => play.onMap?.(viewScopeOf(viewer, loaded))).value ?? [],
    }));
  });
  const newestLast = all.sort((a, b) => a.place - b.place).flatMap(({ shown }) => shown);
  return new Map(newestLast.flatMap((each) => (each.uuid ? [[each.uuid, each]] : [])));
}

/** The lines for a token of that name. One under another name is left alone, since it may be a disguise. */
export function linesFor(world: World, { name, uuid, states, isActive }: OnMap, tokenName: string): string[] {
  // A copy of "Guard 1" fights as "Guard 1 2".
  const isNamesake = [tokenName, unnumbered(tokenName)].some((each) => isSameText(unnumbered(name), each));
  if (!isNamesake && !world.actor(uuid ?? "")?.players.length) return [];
  const lines = [
    ...(isNamesake && name !== tokenName ? [name] : []),
    ...(isActive ? [phrase("core.onMap.turn")] : []),
    ...states,
  ];
  return lines.map((line) => world.say(line));
}
