import { keyed, keySchema, v } from "../../sdk";
import { SUITS, tarotSchema } from "../../sdk/dice";
import { choice, line, note, overrideField, ownTicks, toggle, whole, wholeNumber } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";

export const ID = "carousing";

const [LOWEST, HIGHEST] = [-99, 999];
export const thresholdSchema = wholeNumber(LOWEST, HIGHEST);
export const shifted = (threshold: number, by: number) => Math.min(HIGHEST, Math.max(LOWEST, threshold + by));

/** What each tenfold of the population adds to the party's threshold. */
const STEPS = [5, 3, 1] as const;

export const venueForm = v.object({
  place: line(),
  population: whole(1, 1_000_000_000, 1000),
  step: choice(STEPS, 5),
  holiday: toggle(),
  celebration: toggle(),
  iniquity: toggle(),
  own: ownTicks,
  override: overrideField(),
});
export type Venue = v.InferOutput<typeof venueForm>;

export const STATUSES = ["in", "left", "tooHard"] as const;

const revellerSchema = v.object({
  ...personSchema.entries,
  seat: keySchema,
  /** The stored threshold as the night began. */
  threshold: thresholdSchema,
  companions: v.number(),
  override: overrideField(),
  status: v.picklist(STATUSES),
  /** The GM set the status, not the cards or the player. */
  byGm: v.boolean(),
  /** How many cards had been drawn when they went Out. */
  outAfter: v.nullable(v.number()),
});
export type Reveller = v.InferOutput<typeof revellerSchema>;

export const FORTUNES = ["boon", "trouble"] as const;

const fortuneSchema = v.object({
  seat: keySchema,
  kind: v.picklist(FORTUNES),
  /** An index into the pile; null for one that the GM added. */
  card: v.nullable(v.number()),
  /** Null until the GM picks one, when no Minor Arcana came before. */
  suit: v.nullable(v.picklist(SUITS)),
  byGm: v.boolean(),
  /** Its heading, in a night of format 2 that took it from the GM's own list. */
  text: v.optional(v.string()),
  /** The place, in this night's order of its list, of what the GM is offered. */
  suggestion: v.optional(v.number()),
  /** While it has no suit: that of the suggestion, which it takes if that is told. */
  suggestedSuit: v.optional(v.picklist(SUITS)),
});
export type Fortune = v.InferOutput<typeof fortuneSchema>;

export const taleForm = v.object({ guess: note(), meaning: note() });

/** What a card, boon or trouble was: the players' guesses by seat, and the GM's word. */
const taleSchema = v.object({
  guesses: keyed(note()),
  meaning: note(),
  /** The suggestion that was told, as its list has it. */
  row: v.optional(v.string()),
});
export type Tale = v.InferOutput<typeof taleSchema>;

export const nightSchema = v.object({
  /** A stored night does not follow the default of new ones. */
  venue: v.object({ ...venueForm.entries, step: choice(STEPS, 1) }),
  /** Clockwise. */
  revellers: v.pipe(v.array(revellerSchema), v.minLength(1)),
  /** Null once it is morning. */
  turn: v.nullable(keySchema),
  hasBoasted: v.boolean(),
  boasts: v.array(v.object({ by: v.string(), about: v.string(), deed: v.string() })),
  pile: v.array(tarotSchema),
  ending: v.nullable(v.picklist(["overflow", "empty", "called"])),
  fortunes: keyed(fortuneSchema),
  /** By fortune id, or by `cardTale`. */
  tales: keyed(taleSchema),
  /** By list: the place of its latest suggestion. */
  lastSuggested: keyed(v.number()),
  /** Every suggestion told tonight, even if it was then replaced or struck. */
  toldRows: v.optional(v.array(v.string()), () => []),
});
export type Night = v.InferOutput<typeof nightSchema>;

export function cardTale(index: number): string {
  return `card${index}`;
}
