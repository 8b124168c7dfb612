import { phrase, refuse } from "../../engine/phrase";
import type { Viewer } from "../../engine/view/scope";
import type { World } from "../../engine/world";
import { listControl, type Control } from "../forms/field";

/** Around the table: whoever sits after the last of these players to have had a turn. */
export function nextAround(players: readonly string[], turns: readonly string[]): string | undefined {
  const last = turns.findLast((who) => players.includes(who));
  return players[last === undefined ? 0 : (players.indexOf(last) + 1) % players.length];
}

export function userName(world: World, id: string | null): string {
  return world.users().find((user) => user.id === id)?.name ?? "";
}

/** A player's click is for themselves, and a GM says for whom theirs is: "" is for nobody. */
export function playerMeant({ world, user }: Viewer, asked: string): string | null {
  if (!user.isGM) return user.id;
  return asked && !userName(world, asked) ? refuse("core.refused.noPlayer") : asked || null;
}

export function playerControl(world: World, chosen = ""): Control {
  const players = world.users().flatMap(({ id, name, isGM }) => (isGM ? [] : [{ value: id, label: name }]));
  return listControl("core", "player", [{ value: "", label: phrase("core.nobody") }, ...players], chosen);
}
