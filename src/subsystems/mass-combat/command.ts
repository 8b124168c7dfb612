import { refuse, v, type Awaited, type Scope, type Tools, type Turn, type World } from "../../sdk";
import { speaksFor } from "../../sdk/secrets";
import { moverOf } from "./rules";
import { AUTOMATIC, GM, sideSchema, type Battle, type Side } from "./state";
import { armyName } from "./story";

export const isSide = (side: string): side is Side => v.is(sideSchema, side);

export const sideOf = ({ subject }: Turn<Battle>): Side => (isSide(subject) ? subject : refuse("core.refused.notNow"));

export function commanderOf(battle: Battle, side: Side): Awaited {
  const { commander } = battle[side];
  return {
    name: armyName(battle, side),
    uuid: null,
    userId: commander === GM || commander === AUTOMATIC ? undefined : commander,
  };
}

export function isAway(world: World, battle: Battle, side: Side): boolean {
  const { userId } = commanderOf(battle, side);
  return userId !== undefined && !world.users().some(({ id, online }) => id === userId && online);
}

export function mustBeCommander(world: World, commander: string): void {
  const isKnown = commander === GM || commander === AUTOMATIC || world.users().some(({ id }) => id === commander);
  if (!isKnown) refuse("mass-combat.refused.noUser", { commander });
}

export const commands = ({ world, user, state }: Scope<Battle>, side: Side) =>
  speaksFor(world, user, commanderOf(state, side));

export const isOn = ({ state }: Scope<Battle>) => moverOf(state) !== undefined;

export function logPass({ log }: Tools, battle: Battle, passed: Side | undefined): void {
  if (passed) log("mass-combat.log.passed", { army: armyName(battle, passed) });
}
