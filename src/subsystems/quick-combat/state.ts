import { keyed, keySchema, v } from "../../sdk";
import { choice, line, overrideField, ownTicks, toggle, whole, wholeNumber } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";
import { boxSchema, secretOf } from "../../sdk/secrets";
import { readingEntries } from "../../sdk/tables";

export const ID = "quick-combat";

export const SIDES = ["attackers", "defenders"] as const;
export type Side = (typeof SIDES)[number];

export const MORALES = Array.from({ length: 12 }, (_, index) => index + 1);
export const moraleSchema = wholeNumber(1, 12);

/** What changes from fight to fight. */
const conditionForm = v.object({
  healthy: toggle(true),
  rested: toggle(true),
  unhurt: toggle(true),
  mounted: toggle(),
});

/** What an actor remembers, where its game system does not say. */
export const prowessForm = v.object({
  weapon: choice([0, 1, 2, 3, 4, 5], 2),
  armour: choice(["none", "light", "heavy"], "none"),
  shield: toggle(),
  bulk: whole(0, 20, 0),
  warrior: toggle(),
  killer: toggle(),
});

/** What past battles have taught, as it bears on this one. */
const lessonsForm = v.object({
  mourned: toggle(),
  lostHere: toggle(),
  mournedHere: toggle(),
  lostToThem: toggle(),
  mournedToThem: toggle(),
});

export const traitsForm = v.object({
  ...conditionForm.entries,
  ...prowessForm.entries,
  ...lessonsForm.entries,
  own: ownTicks,
});
export type Traits = v.InferOutput<typeof traitsForm>;

export const FATES = ["stands", "fled", "captured", "feigned", "dead"] as const;
export const WOUNDS = ["none", "scratch", "turned", "shattered", "maimed", "grievous", "mortal"] as const;
export type Wound = (typeof WOUNDS)[number];

const twoDice = v.pipe(v.array(wholeNumber(1, 6)), v.length(2));

const outcomeSchema = v.object({
  fate: v.picklist(FATES),
  /** Only the losers roll these. */
  fateDice: v.nullable(twoDice),
  /** The red die first. The dead do not roll. */
  injuryDice: v.nullable(twoDice),
  /** The red die and each reroll, if the chart was reached. */
  chart: v.array(wholeNumber(1, 6)),
  /** The same as faces of our own chart, where the GM's differs. */
  rows: v.optional(v.array(wholeNumber(1, 6))),
  drawn: readingEntries.drawn,
  wound: v.picklist(WOUNDS),
  byGm: v.boolean(),
});
export type Result = v.InferOutput<typeof outcomeSchema>;

const combatantSchema = v.object({
  ...personSchema.entries,
  side: v.picklist(SIDES),
  isPc: v.boolean(),
  /** Only what differs from the usual, which keeps a crowd's state small. */
  traits: v.partial(traitsForm),
  /** The traits that were corrected by hand. */
  typed: v.array(v.string()),
  override: overrideField(),
  morale: v.nullable(moraleSchema),
  outcome: v.nullable(outcomeSchema),
});
export type Combatant = v.InferOutput<typeof combatantSchema>;

export const groundForm = v.object({
  die: choice([6, 8, 10, 12, 20], 6),
  betterPlaced: choice(["neither", ...SIDES], "neither"),
  fortified: toggle(),
  cornered: toggle(),
});

export const namesForm = v.object({ terrain: line(), attackers: line(), defenders: line() });

export const FACTORS = ["numbers", "might", "cohesion", "leadership", "positioning", "ruin"] as const;

export const daysSchema = wholeNumber(1, 999);
export const daysToLive = secretOf(daysSchema, 128);

/** No die is rolled when a RollTable gives the factor. */
const readingSchema = v.object({ roll: v.nullable(v.number()), ...readingEntries });
export type Reading = v.InferOutput<typeof readingSchema>;

export const fightSchema = v.object({
  /** The meeting that it came of. */
  meeting: v.optional(v.string()),
  ground: groundForm,
  /** The terrain, and what kind of foe each side is to the other. */
  names: namesForm,
  combatants: keyed(combatantSchema),
  verdict: v.nullable(v.object({ ...readingSchema.entries, losers: v.array(v.picklist(SIDES)), byGm: v.boolean() })),
  /** The GM's wording of rows when it was finished, so that a later edit rewrites no old card. */
  wordings: v.optional(v.record(keySchema, v.string())),
  /** The GM's alone: the days left to each of the mortally wounded. */
  secrets: v.object({ daysLeft: keyed(boxSchema) }),
});
export type Fight = v.InferOutput<typeof fightSchema>;
