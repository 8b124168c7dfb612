import { keyed, keySchema, LIMITS, uuidSchema, v } from "../../sdk";
import { line, name, note, toggle, whole } from "../../sdk/forms";
import { ABILITIES, HIGHEST_SCORE, scoresSchema } from "../../sdk/people";

export const ID = "village";

/** All that goes on an index card, besides the scores. */
export const cardForm = v.object({ name: name(), occupation: note(), want: note(), tie: note() });

const folkSchema = v.object({ ...cardForm.entries, scores: scoresSchema, isMinor: toggle() });

const villagerSchema = v.object({
  ...folkSchema.entries,
  serial: v.number(),
  /** The villager whom `tie` is to. */
  other: v.nullable(keySchema),
  /** Who rolled them, and when. */
  by: v.optional(keySchema),
  since: v.optional(v.number()),
  /** The character that they have become. */
  actor: v.optional(uuidSchema),
  isOverridden: v.optional(v.boolean()),
});
export type Villager = v.InferOutput<typeof villagerSchema>;

export const scoresForm = v.object(v.entriesFromList(ABILITIES, whole(1, HIGHEST_SCORE, 10)));

/** `table` is a roll table of occupations, or blank for our own list. */
export const customsForm = v.object({ name: line(), isGenerational: toggle(), table: line() });

export const villageSchema = v.object({
  village: v.optional(
    v.object({
      ...customsForm.entries,
      /** User ids, around the table. Empty while nobody is rolling. */
      players: v.optional(v.pipe(v.array(keySchema), v.maxLength(LIMITS.roster)), () => []),
      lastTurn: line(),
      rolls: v.optional(v.number(), 0),
      /** Rolled, and still to be described. Its words are suggestions. */
      rolled: v.optional(v.nullable(v.object({ ...folkSchema.entries, other: line() })), null),
    }),
    {},
  ),
  villagers: keyed(villagerSchema),
});
export type Village = v.InferOutput<typeof villageSchema>;

/** A villager from a file. `other` is the place in the same list of the one whom their tie is to. */
export const importedSchema = v.object({ ...folkSchema.entries, other: v.optional(v.nullable(v.number()), null) });
export type Imported = v.InferOutput<typeof importedSchema>;
