import { keyed, keySchema, v } from "../../sdk";
import { combatEntries, commonOptions, fighterSchema, sideSchema } from "../../sdk/combat";
import { choice, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";

export const ID = "melee";

export const EDGES = ["armed", "veteran", "skilled", "strong", "fast"] as const;
export const IMPAIRMENTS = ["tired", "drunk", "injured", "drugged", "burdened"] as const;

const tick = toggle();
export const traitsForm = v.object({
  ...v.entriesFromList([...EDGES, ...IMPAIRMENTS], tick),
  shield: toggle(),
  /** The attacks that it stops each round. */
  armour: whole(0, 20, 0),
  override: wholeOrBlank(0, 40),
});
export type Traits = v.InferOutput<typeof traitsForm>;

export const optionsForm = v.object({
  ...commonOptions,
  slowSpells: toggle(),
  scrapping: toggle(),
  skipping: toggle(),
  squares: choice([0, 1, 2], 0),
});

const count = v.optional(wholeNumber(0, 999));

/** What is 0 or false is left out, which keeps a crowd's state small. */
const brawlerSchema = v.object({
  ...fighterSchema.entries,
  /** Tokens that no longer go back into the bag. */
  lost: count,
  skips: count,
  /** Something begun that takes a second action. */
  stance: v.optional(v.picklist(["fleeing", "hiding", "casting"])),
  fledIn: v.optional(v.number()),
  /** Carried off by scavengers. */
  isTaken: v.optional(v.boolean()),
  /** All that an interruption renews. */
  thisRound: v.optional(
    v.object({
      drawn: count,
      turns: count,
      stopped: count,
      isBanked: v.optional(v.boolean()),
      /** With no ward, the defender is asked at each attack. */
      defence: v.optional(v.object({ ward: v.nullable(keySchema), mayBank: v.boolean() })),
    }),
    {},
  ),
});
export type Brawler = v.InferOutput<typeof brawlerSchema>;

const interruptionSchema = v.object({
  /** The event's place in our own table, and the die where the GM's edits make that differ. */
  face: wholeNumber(1, 12),
  rolled: v.optional(wholeNumber(1, 12)),
  /** What the GM's RollTable gave, which has no effect by rule. */
  drawn: v.optional(v.string()),
  byGm: v.boolean(),
  /** Whom or which faction it befalls, and how many come. */
  seat: v.nullable(keySchema),
  side: v.nullable(sideSchema),
  count: v.number(),
  /** The answers to an authority, by seat. */
  complies: keyed(v.boolean()),
});
export type Interruption = v.InferOutput<typeof interruptionSchema>;

export const meleeSchema = v.object({
  ...combatEntries,
  options: optionsForm,
  fighters: keyed(brawlerSchema),
  /** A sudden turn is an attack that an interruption grants, with no token. */
  turn: v.nullable(v.object({ seat: keySchema, isSudden: v.boolean() })),
  /** An attack that someone may yet stop. */
  blow: v.nullable(
    v.object({ by: keySchema, on: keySchema, declined: v.array(keySchema), isPastDefence: v.boolean() }),
  ),
  interruption: v.nullable(interruptionSchema),
  /** Who has asked for one, and has no answer yet. */
  parley: v.nullable(keySchema),
  scene: v.object({ isBurning: v.boolean(), hasWeather: v.boolean(), isAwed: v.boolean(), scavengers: v.number() }),
});
export type Melee = v.InferOutput<typeof meleeSchema>;
