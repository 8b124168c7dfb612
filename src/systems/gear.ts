import type { Gear } from "../engine/facts";
import { at, numberAt, type ActorData, type ItemData } from "./read";

/** Shadowdark counts slots itself. Elsewhere a stack takes one, unless it weighs nothing. */
function slotsOf({ system }: ItemData, quantity: number): number {
  const used = numberAt(system, "slots.slots_used");
  if (used !== undefined) {
    const stacks = Math.ceil(quantity / Math.max(1, numberAt(system, "slots.per_slot") ?? 1));
    return Math.max(0, stacks - (numberAt(system, "slots.free_carry") ?? 0)) * used;
  }
  const weight = ["weight", "weight.value", "bulk.value"].map((path) => numberAt(system, path));
  return weight.find((each) => each !== undefined) === 0 ? 0 : 1;
}

/** In any game system, gear is what has a quantity: spells, classes and talents have none. */
export function gearOf({ items }: ActorData): Gear[] {
  return items.flatMap((item) => {
    const { id, name, system } = item;
    const quantity = numberAt(system, "quantity") ?? numberAt(system, "quantity.value");
    const isLeftOut = at(system, "stashed") === true || at(system, "type.value") === "natural";
    return id && quantity && quantity > 0 && !isLeftOut ? [{ id, name, quantity, slots: slotsOf(item, quantity) }] : [];
  });
}
