import { keyed, keySchema, uuidSchema, v } from "../../sdk";
import { amount, choice, line, name, overrideField, ownTicks, toggle } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";

export const ID = "undead";

export const placeForm = v.object({
  name: name(),
  sunlight: toggle(),
  sanctified: toggle(),
  feast: toggle(),
  fullMoon: toggle(),
  yearsOfPeace: amount(0, 1_000_000, 0),
  desecrated: toggle(),
  darkMoon: toggle(),
  blasphemy: toggle(),
  drunkOrPanicked: toggle(),
  yearsDark: amount(0, 1_000_000, 0),
  own: ownTicks,
  hidden: toggle(),
  override: overrideField(),
});

export const sceneSchema = v.nullable(v.object({ uuid: uuidSchema, name: v.string() }));

export const placeSchema = v.object({ ...placeForm.entries, scene: v.optional(sceneSchema, null) });
export type Place = v.InferOutput<typeof placeSchema>;

export const RITUALS = ["turret", "voice", "stallion", "caul"] as const;
export type Ritual = (typeof RITUALS)[number];

export const riteForm = v.object({ tongue: toggle(true), inGrave: toggle(true), master: line() });

/** A ritual that has been worked on one of the dead. */
export const riteSchema = v.object({
  ...riteForm.entries,
  ritual: v.picklist(RITUALS),
  /** The d6; for the Caul-Sister, the spookiness that came over. */
  amount: v.number(),
  /** The GM changed the amount. */
  byGm: toggle(),
  performer: v.object({ soul: keySchema, name: v.string() }),
});
export type Rite = v.InferOutput<typeof riteSchema>;

export const lifeForm = v.object({
  knewRituals: toggle(),
  performedRitual: toggle(),
  kinslaying: toggle(),
  tragicDeath: toggle(),
  cannibal: toggle(),
  unfinishedBusiness: toggle(),
  strongOpinions: toggle(),
  buried: toggle(),
});

const REQUESTS = ["none", "presence", "slumber"] as const;

export const remainsForm = v.object({
  form: choice(["corpse", "bodiless", "possessing", "smoke"], "corpse"),
  request: choice(REQUESTS, "none"),
});

/** One of the dead, or someone living whose spookiness will matter when they die. */
export const soulSchema = v.object({
  ...personSchema.entries,
  ...lifeForm.entries,
  ...remainsForm.entries,
  place: v.nullable(keySchema),
  living: toggle(),
  own: ownTicks,
  override: overrideField(),
  honouredAt: v.optional(v.nullable(v.number()), null),
  /** World time at which the nightly offerings began. */
  offeredSince: v.optional(v.number(), 0),
  rites: keyed(riteSchema),
  caul: v.optional(v.nullable(v.object({ corpse: keySchema, twin: v.boolean(), since: v.number() })), null),
  /** The name of the corpse in which the Caul-Sister let them wake. */
  passedInto: line(),
});
export type Soul = v.InferOutput<typeof soulSchema>;

export const graveyardSchema = v.object({ places: keyed(placeSchema), souls: keyed(soulSchema) });
export type Graveyard = v.InferOutput<typeof graveyardSchema>;
