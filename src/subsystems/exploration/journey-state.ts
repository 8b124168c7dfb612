import { keyed, keySchema, phrase, v, wordSchema, type World } from "../../sdk";
import { choice, line, name, note, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";
import { bandSchema, isGone, personSchema, type Person } from "../../sdk/people";
import { ACTIVITIES, TERRAINS, WATCHES_A_DAY } from "./rules";

export const journeyForm = v.object({
  name: line(),
  terrain: choice(TERRAINS, "overland"),
  movesClock: toggle(true),
  toGo: wholeOrBlank(0, 9999),
});
export const rulingForm = v.object({ result: note() });

export const metForm = v.object({ met: note(2000) });
export const supplyForm = v.object({ name: name(), days: whole(0, 9999, 7) });
/** `days` were left at that world time, when the journey's `watches` and `clocked`, and all journeys' seconds, stood so. */
const supplySchema = v.object({
  ...supplyForm.entries,
  at: v.number(),
  watch: v.number(),
  clocked: v.optional(v.number(), 0),
  roadSeconds: v.optional(v.number(), 0),
});
export type Supply = v.InferOutput<typeof supplySchema>;

const checkSchema = v.object({
  serial: v.number(),
  /** Of the journey. */
  day: v.number(),
  face: wholeNumber(1, 20),
  faces: v.number(),
  result: wordSchema,
  isShared: v.boolean(),
  byGm: v.boolean(),
  /** Who travelled when it was shared, if that has changed since. */
  travellers: v.optional(v.array(personSchema)),
});

export const journeySchema = v.object({
  ...journeyForm.entries,
  /** The watch of the day in which it began, for a journey that leaves world time alone. */
  firstWatch: wholeNumber(1, WATCHES_A_DAY),
  watches: v.number(),
  /** Those of its watches that advanced world time. */
  clocked: v.optional(v.number(), 0),
  sinceCheck: v.number(),
  checks: keyed(checkSchema),
  /** Under `now`: the check that the party has yet to move on from, or "", and who is there. Sharing gives none of it away. */
  meetings: keyed(v.object({ check: v.string(), bands: v.array(bandSchema), salt: v.string() })),
  travellers: v.optional(v.array(personSchema), () => []),
  /** As it was when they entered it, or spent their last watch there. Its table stays among the GM's regions. */
  region: v.optional(v.nullable(v.object({ id: keySchema, name: name(), faces: v.number(), every: v.number() })), null),
  /** For the coming watch, by `seat` and the traveller's index. */
  choices: keyed(v.picklist(ACTIVITIES)),
  /** The last watch was spent in camp, which they made after that many. */
  campedAt: v.optional(v.number()),
  supplies: keyed(supplySchema),
});
export type Journey = v.InferOutput<typeof journeySchema>;

/** By its check. */
export const openMeetings = ({ meetings: { now } }: Journey) => (now?.check ? { [now.check]: now } : {});

export const titleOf = ({ name }: Journey) => phrase(name ? "exploration.journeyTo" : "exploration.journey", { name });

export const seatsOf = ({ travellers }: Journey) =>
  travellers.map((each, index) => ({ ...each, seat: `seat${index}` }));

/** The dead and the retired stay on the card, and do nothing more. */
export const goesOn = (world: World, { uuid }: Person) => !uuid || !isGone(world, uuid);

/** Of the watch that comes after that many. */
export const dayAfter = (watches: number) => Math.floor(watches / WATCHES_A_DAY) + 1;
