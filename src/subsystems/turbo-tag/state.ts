import { keyed, keySchema, v } from "../../sdk";
import { combatEntries, commonOptions, fighterSchema, resolveEntries } from "../../sdk/combat";
import { amount, choice, toggle, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";

export const ID = "turbo-tag";

export const optionsForm = v.object({ ...commonOptions, version: choice(["mosaic", "5e", "exalted"], "mosaic") });
export type Version = v.InferOutput<typeof optionsForm>["version"];

export const traitsForm = v.object({
  bonus: whole(-99, 99, 0),
  circumstance: whole(-99, 99, 0),

  isMonster: toggle(),
  cr: amount(0, 40, 0),
  damage: whole(0, 999, 1),
  armourClass: whole(0, 99, 10),
  attackBonus: whole(-20, 99, 0),
  attacks: whole(0, 20, 1),

  attribute: whole(0, 20, 2),
  ability: whole(0, 20, 0),
  excellency: whole(0, 40, 0),
  charms: whole(0, 40, 0),

  override: wholeOrBlank(-99, 999),
});
export type Traits = v.InferOutput<typeof traitsForm>;

const deedSchema = v.union([v.picklist(["flee", "other"]), v.object({ target: keySchema })]);

const taggerSchema = v.object({
  ...fighterSchema.entries,
  ...resolveEntries,
  /** For the coming roll: the lowest of three spell slots, or the dice of an Excellency. */
  boost: v.optional(wholeNumber(0, 80)),
  check: v.optional(
    v.object({ total: v.number(), dice: v.array(v.number()), bonus: v.number(), hasActed: v.boolean() }),
  ),
  /** Held until everyone on the same number has chosen. */
  deed: v.optional(deedSchema),
});
export type Tagger = v.InferOutput<typeof taggerSchema>;

export const tagSchema = v.object({
  ...combatEntries,
  options: optionsForm,
  fighters: keyed(taggerSchema),
  isCounting: v.boolean(),
});
export type Tag = v.InferOutput<typeof tagSchema>;
