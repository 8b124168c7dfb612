import { isTree, valueAt } from "../../engine/change";
import { hitPointPaths } from "../../systems";
import { pathsIn } from "../../systems/mapping";
import { numberAt } from "../../systems/read";
import { dataOf } from "../documents/sheets";
import { uuidOf } from "../documents/uuid";
import { MODULE } from "../module";
import { explain, notify } from "../words";
import { viewer, world } from "../world";
import { referee } from "./referee";
import { send } from "./send";

const subsystems = () => world.catalog.subsystems.filter(({ id }) => world.isOn(id));
const isCounted = (actor: Actor.Implementation) =>
  subsystems().some((each) => each.countsSpareDamage?.(world, uuidOf(actor)));

function react(actor: Actor.Implementation | null, event: "changed" | "placed"): void {
  if (!actor || !referee.isHere) return;
  for (const offer of subsystems().flatMap((each) => each.reflex?.(viewer(), uuidOf(actor), event) ?? []))
    send(offer).catch((error: unknown) => notify(explain(error)));
}

export function sheetChanged(actor: Actor.Implementation, changes: object): void {
  if ("system" in changes) react(actor, "changed");
}

export function tokenPlaced(token: TokenDocument.Implementation): void {
  if (!token.actorLink) react(token.actor, "placed");
}

/** dnd5e stops at 0 before it updates, so the whole of a blow is known only here. */
export function dnd5eDamaged(actor: Actor.Implementation, amount: number, updates: object): void {
  const left = ["value", "temp"].map((key) => numberAt(actor.system, `attributes.hp.${key}`) ?? 0);
  const spare = amount - (left[0] ?? 0) - (left[1] ?? 0);
  if (spare > 0 && isCounted(actor))
    Object.assign(updates, { [`flags.${MODULE}.spareDamage`]: spareOn(actor) + spare });
}

function spareOn(actor: Actor.Implementation): number {
  return numberAt(actor.flags, `${MODULE}.spareDamage`) ?? 0;
}

/** pf2e says how much a blow was for. In any system, hit points may be typed in below 0. */
export function beforeDamage(actor: Actor.Implementation, changes: object, options: object): void {
  if (!("system" in changes) || !isCounted(actor) || valueAt(changes, ["flags", MODULE]) !== undefined) return;
  const path = hitPointPaths(game.system.id, dataOf(actor), pathsIn(world)).hp ?? "";
  const [before = 0, after] = [numberAt(actor.system, path), numberAt(changes.system, path)];
  if (after === undefined) return;
  const blow = (numberAt(options, "damageTaken") ?? 0) - (numberAt(actor.system, "attributes.hp.temp") ?? 0);
  const spareDamage = after > 0 ? 0 : Math.max(-after, blow - before, 0);
  const flags = valueAt(changes, ["flags"]);
  if (spareDamage !== spareOn(actor) && after !== before)
    Object.assign(changes, { flags: { ...(isTree(flags) && flags), [MODULE]: { spareDamage } } });
}
