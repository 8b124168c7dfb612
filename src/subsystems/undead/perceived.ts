import * as v from "valibot";
import { keyed } from "../../engine/input";
import type { World } from "../../engine/world";
import { currentName, personSchema } from "../../parts/person";
import { tallySchema, type Tally } from "../../parts/tally";
import type { Haunter } from "./souls";
import type { Place } from "./state";

/** All that players' browsers get of a place: the dead who can be noticed, and the numbers unless those are hidden. */
export const perceivedSchema = v.object({
  sanctity: v.nullable(tallySchema),
  dead: keyed(
    v.object({ ...personSchema.entries, state: v.picklist(["glimpsed", "walks"]), level: v.nullable(v.number()) }),
  ),
});
export type Perceived = v.InferOutput<typeof perceivedSchema>;

export function perceivedOf(world: World, { hidden }: Place, holy: Tally, dead: readonly Haunter[]): Perceived {
  const noticed = dead.flatMap(({ id, soul, state, level }): [string, Perceived["dead"][string]][] =>
    state === "rests"
      ? []
      : [[id, { name: currentName(world, soul), uuid: soul.uuid, state, level: hidden ? null : level }]],
  );
  // By id, since the order of their ratings is not to be seen either.
  return { sanctity: hidden ? null : holy, dead: Object.fromEntries(noticed.sort(([a], [b]) => (a < b ? -1 : 1))) };
}
