import type { SheetEdit } from "../engine/facts";
import type { Paths } from "./paths";
import { at, numberAt, setTo, storedOf, type ActorData } from "./read";

/** What the live actor has above its stored maximum. */
export function maxHpBonusOf(actor: ActorData, { maxHp }: Paths): number {
  const [live, stored] = [actor.system, storedOf(actor)].map((system) => (maxHp ? numberAt(system, maxHp) : undefined));
  return live === undefined || stored === undefined ? 0 : live - stored;
}

/** Stores what will make the sheet show these numbers. A maximum that is only ever worked out is left alone. */
export function setHitPoints(
  actor: ActorData,
  paths: Paths,
  { value, max }: { value: number; max: number },
  lowestMax: number,
): SheetEdit[] {
  const { hp, maxHp } = paths;
  if (!hp) return [];
  const isStored = maxHp && at(storedOf(actor), maxHp) !== undefined;
  const most = isStored ? setTo(actor, maxHp, Math.max(lowestMax, max - maxHpBonusOf(actor, paths))) : [];
  return [...most, ...setTo(actor, hp, value)];
}
