import { keyed, v, type World } from "../../sdk";
import { tallySchema, type Tally } from "../../sdk/forms";
import { personSchema, presentName } from "../../sdk/people";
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

/** Those who stir, unless their tokens are hidden, by the names that they wear now. */
export function noticed(world: World, dead: readonly Haunter[]) {
  return dead.flatMap(({ id, soul, state, level }) =>
    state === "rests" || (soul.uuid !== null && world.actor(soul.uuid)?.isHidden)
      ? []
      : { id, name: presentName(world, soul), uuid: soul.uuid, state, level },
  );
}

export function perceivedOf(world: World, { hidden }: Place, holy: Tally, dead: readonly Haunter[]): Perceived {
  // By id, since the order of their ratings is not to be seen either.
  const entries = noticed(world, dead)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, level, ...soul }) => [id, { ...soul, level: hidden ? null : level }] as const);
  return { sanctity: hidden ? null : holy, dead: Object.fromEntries(entries) };
}
