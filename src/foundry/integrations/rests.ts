import { phrase } from "../../engine/phrase";
import { holdRest } from "../../systems/dnd5e-rest";
import { dataOf } from "../documents/sheets";
import { uuidOf } from "../documents/uuid";
import { notify } from "../words";
import { world } from "../world";

/** Runs in the browser of whoever rests, before dnd5e writes anything. */
export function limitRest(actor: Actor.Implementation, result: unknown): void {
  for (const subsystem of world.catalog.subsystems.filter(({ id }) => world.isOn(id))) {
    const limits = subsystem.restLimits?.(world, uuidOf(actor));
    const rule = limits && holdRest(dataOf(actor), result, limits);
    if (rule) notify(phrase(`${subsystem.id}.held.${rule}`, { name: actor.name }), "info");
  }
}
