import { CAMPAIGN, entryAt, keySchema, load, refuse, v, type World } from "../../sdk";
import { wholeNumber } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { isShut } from "../../sdk/secrets";
import { moonOf } from "../../sdk/time";
import { graveyard } from "./graveyard";
import { perceivedSchema } from "./perceived";
import { keptDice, sanctity } from "./rules";
import { deadIn } from "./souls";

export const encounterSchema = v.object({
  place: keySchema,
  placeName: v.string(),
  exorcists: v.array(v.object({ ...personSchema.entries, seat: keySchema, hasPassed: v.boolean() })),
  /** The encounter's one try. */
  attempt: v.nullable(
    v.object({
      seat: keySchema,
      power: v.number(),
      dice: v.array(wholeNumber(1, 6)),
      /** The GM's number instead of the kept dice. */
      override: v.nullable(v.number()),
      /** The spookiness levels that this try added to the exorcist's record. */
      learned: v.array(v.number()),
      turned: v.array(v.string()),
      unturned: v.array(v.string()),
    }),
  ),
  /** Null once the place is gone, and in format 1 until the referee has looked. */
  perceived: v.optional(v.nullable(perceivedSchema), null),
});
export type Encounter = v.InferOutput<typeof encounterSchema>;

export type Attempt = NonNullable<Encounter["attempt"]>;

/** Whether the ratings are hidden from players. */
export const isVeiled = ({ perceived }: Encounter) => !perceived?.sanctity;

/** Whether the table can see any of the dead walk. */
export const isHaunted = ({ perceived }: Encounter) =>
  Object.values(perceived?.dead ?? {}).some(({ state }) => state === "walks");

export function exorcismBonus({ attempt }: Encounter): number {
  return attempt ? (attempt.override ?? keptDice(attempt.dice, attempt.power)) : 0;
}

/** The encounter's place as it is now, so that a blasphemy ticked in mid-scene counts. Undefined if it was removed. */
export function hauntOf(world: World, encounter: Encounter) {
  const { state, flags } = load(world, graveyard, CAMPAIGN);
  if (isShut(flags, ["places", encounter.place])) refuse("core.refused.unreadable");
  const place = entryAt(state.places, encounter.place);
  if (!place) return undefined;
  const holy = sanctity(place, exorcismBonus(encounter), moonOf(world)?.phase);
  const dead = deadIn(state, encounter.place, holy.total, world.clock());
  return { place, holy, dead, walkers: dead.filter((each) => each.state === "walks") };
}
