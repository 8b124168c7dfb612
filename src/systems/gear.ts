import { at, numberAt, type Carried, type ItemData } from "./read";

/**
 * Where a system does not count slots, gear is what has a quantity, as spells, classes and talents have not.
 * A stack takes one slot, unless it weighs nothing.
 */
export function byTheStack({ system }: ItemData): Carried | undefined {
  const quantity = numberAt(system, "quantity") ?? numberAt(system, "quantity.value");
  if (quantity === undefined || at(system, "type.value") === "natural") return undefined;
  const weight = ["weight", "weight.value", "bulk.value"].map((path) => numberAt(system, path));
  return { quantity, slots: weight.find((each) => each !== undefined) === 0 ? 0 : 1 };
}
