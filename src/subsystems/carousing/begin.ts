import { defineStart, LIMITS, refuse, v, type Tools } from "../../sdk";
import { wholeNumber } from "../../sdk/forms";
import { isPcActor, mustBeDistinct, orUuid, personFrom, spread, whoEntries } from "../../sdk/people";
import { habits } from "./habits";
import { companionCounts, mostRakish, TEMPERS } from "./rules";
import { thresholdSchema, venueForm, type Night } from "./state";

const guestSchema = orUuid(
  v.object({
    ...whoEntries,
    /** Replaces the stored threshold. */
    threshold: v.optional(thresholdSchema),
    /** Only player characters count as companions. By default, the actor's type says. */
    isPc: v.optional(v.boolean()),
  }),
);

function admit({ world, edit }: Tools, guest: v.InferOutput<typeof guestSchema>) {
  const person = personFrom(world, guest);
  const record = person.uuid === null ? undefined : edit(habits, person.uuid);
  const threshold = guest.threshold ?? record?.funThreshold ?? TEMPERS.ordinary;
  if (record) record.funThreshold = threshold;
  const isPc = guest.isPc ?? isPcActor(world, person.uuid);
  return { person, threshold, isPc };
}

export const begin = defineStart({
  options: v.object({
    ...venueForm.entries,
    revellers: v.pipe(v.array(guestSchema), v.maxLength(LIMITS.roster)),
    /** Who starts, as an index; by default the most rakish. */
    first: v.optional(wholeNumber(0, LIMITS.roster)),
  }),
  may: (user) => user.isGM,
  make(tools, { revellers: given, first, ...venue }): Night {
    const revellers = spread(tools.world, given);
    if (revellers.length === 0) refuse("carousing.refused.nobody");
    mustBeDistinct(revellers);
    if (first !== undefined && first >= revellers.length) refuse("carousing.refused.noSuchFirst", { first });

    const guests = revellers.map((guest) => admit(tools, guest));
    const companions = companionCounts(guests.map(({ isPc }) => isPc));
    tools.log("carousing.log.began", { names: guests.map(({ person }) => person.name) });
    return {
      venue,
      revellers: guests.map(({ person, threshold }, index) => ({
        ...person,
        seat: `seat${index}`,
        threshold,
        companions: companions[index] ?? 0,
        override: null,
        status: "in",
        byGm: false,
        outAfter: null,
      })),
      turn: `seat${first ?? mostRakish(guests.map(({ threshold }) => threshold))}`,
      hasBoasted: false,
      boasts: [],
      pile: [],
      ending: null,
      fortunes: {},
      tales: {},
      lastSuggested: {},
      toldRows: [],
    };
  },
});
