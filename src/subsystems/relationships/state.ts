import { keyed, v } from "../../sdk";
import { choice, line, note, overrideField, toggle } from "../../sdk/forms";
import { personSchema } from "../../sdk/people";

export const ID = "relationships";

export const KINDS = ["friend", "bullied", "enemy", "debt", "favour", "obligation"] as const;
export type Kind = (typeof KINDS)[number];

export const kindField = () => choice(KINDS, "friend");

export const bondForm = v.object({
  name: personSchema.entries.name,
  note: note(),
  /** For a debt, favour or obligation: the other party is the one who owes. */
  theyOwe: toggle(),
  settled: toggle(),
});

const bondSchema = v.object({
  ...bondForm.entries,
  uuid: personSchema.entries.uuid,
  kind: v.picklist(KINDS),
  /** World time at which it was made or last tended. */
  tendedAt: v.number(),
  /** The GM set `tendedAt` by hand. */
  byGm: toggle(),
  /** Who has freed the bullied from their fear. */
  protector: line(),
  /** The offers from other subsystems that led to it, so that each is taken once. */
  origins: v.optional(v.array(v.string()), () => []),
});
export type Bond = v.InferOutput<typeof bondSchema>;

export const capacitiesForm = v.object({ friends: overrideField(), bullied: overrideField() });

export const circleSchema = v.object({
  relationships: keyed(bondSchema),
  /** The GM's overrides. */
  capacities: v.optional(capacitiesForm, {}),
});
export type Circle = v.InferOutput<typeof circleSchema>;
