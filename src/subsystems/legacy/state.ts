import { keyed, uuidSchema, v } from "../../sdk";
import { line, name, note, wholeOrBlank } from "../../sdk/forms";
import { ABILITIES, HIGHEST_SCORE, personSchema } from "../../sdk/people";
import { FATES } from "./rules";

export const abilitySchema = v.picklist(ABILITIES);
export const lastScoresForm = v.object(v.entriesFromList(ABILITIES, wholeOrBlank(1, HIGHEST_SCORE)));

/** With no ability, it is the GM's boon in words. */
const cardSchema = v.object({
  player: v.nullable(v.string()),
  ability: v.nullable(abilitySchema),
  boon: note(),
  from: line(),
});
export type Card = v.InferOutput<typeof cardSchema>;

const takenSchema = v.object({
  way: v.picklist(["roll", "mirror", "card", "gm"]),
  score: v.number(),
  dice: v.array(v.number()),
});

const departureSchema = v.object({
  ...personSchema.entries,
  serial: v.number(),
  player: v.nullable(v.string()),
  scores: lastScoresForm,
  /** While there are several, the player has yet to choose their card. */
  fates: v.array(v.picklist(FATES)),
  next: v.partial(v.object(v.entriesFromList(ABILITIES, takenSchema))),
  /** The name under which the player has asked the GM for the actor. */
  asked: line(),
  heir: v.nullable(v.object({ name: name(), uuid: uuidSchema })),
  isClosed: v.boolean(),
});
export type Departure = v.InferOutput<typeof departureSchema>;

export const legacySchema = v.object({ departures: keyed(departureSchema), legacyCards: keyed(cardSchema) });
export type Legacy = v.InferOutput<typeof legacySchema>;

export function cardFor({ legacyCards }: Legacy, player: string | null, ability: string): string | undefined {
  return Object.entries(legacyCards).find(([, card]) => card.player === player && card.ability === ability)?.[0];
}
