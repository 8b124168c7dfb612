import { keyed, keySchema, recordOf, v, type Tools, type World } from "../../sdk";
import { combatEntries, commonOptions, fighterSchema, sideSchema } from "../../sdk/combat";
import { choice, line, toggle, whole, wholeOrBlank } from "../../sdk/forms";
import { body } from "./body";
import { RANGES } from "./rules";
import { conditionSchema, isUnder, type Body, type Condition } from "./state";

export const optionsForm = v.object({ ...commonOptions, first: choice(["party", "foes"], "party") });

export const traitsForm = v.object({
  weapon: choice(["d4", "d6", "d8", "2h6"], "d6"),
  bonus: whole(-20, 99, 0),
  range: choice(RANGES, "none"),
  /** In place of 3d6, for an NPC. */
  startingVigor: wholeOrBlank(0, 999),
});

const INTENTS = ["down", "condition", "humiliate", "demand", "flee", "other"] as const;
export const intentForm = v.object({
  kind: choice(INTENTS, "down"),
  text: line(),
  cover: toggle(),
  needsConsent: toggle(),
});

const intentSchema = v.object({
  ...intentForm.entries,
  condition: v.nullable(conditionSchema),
  /** Whom it is against or, for an intent against nobody, whoever declared it. */
  targets: v.array(keySchema),
  saved: v.array(keySchema),
  /** Those who will not pay. */
  passed: v.array(keySchema),
  /** The full price of thwarting it. */
  force: v.number(),
});
export type Intent = v.InferOutput<typeof intentSchema>;

const combatantSchema = v.object({
  ...fighterSchema.entries,
  /** With an actor this and the afflictions are copies, by which the card goes once the fight is over. */
  vigor: v.number(),
  hasActed: v.optional(v.boolean()),
  afflictions: v.optional(v.array(conditionSchema)),
});
export type Combatant = v.InferOutput<typeof combatantSchema>;

export const strifeSchema = v.object({
  ...combatEntries,
  options: optionsForm,
  fighters: keyed(combatantSchema),
  /** The sides in their fixed order, and whose turn it is. */
  order: v.array(sideSchema),
  side: sideSchema,
  /** By `s` and the side. */
  lastToAct: keyed(keySchema),
  turn: v.nullable(v.object({ seat: keySchema, dice: v.array(v.number()), intent: v.nullable(intentSchema) })),
});
export type Strife = v.InferOutput<typeof strifeSchema>;

/** A view reads what is stored, and a move its own draft. */
export type Reader = { world: World } & Partial<Pick<Tools, "edit">>;

export function bodyOf({ world, edit }: Reader, { uuid }: Pick<Combatant, "uuid">): Body | undefined {
  if (!uuid || !world.actor(uuid)) return undefined;
  return edit ? edit(body, uuid) : recordOf(world, body, uuid);
}

export function vigorOf(reader: Reader, combatant: Combatant): number {
  return bodyOf(reader, combatant)?.vigor ?? combatant.vigor;
}

export function setVigor(tools: Tools, combatant: Combatant, vigor: number): void {
  Object.assign(bodyOf(tools, combatant) ?? {}, { vigor, lastRecovery: null });
  combatant.vigor = vigor;
}

export function conditionsOn(reader: Reader, combatant: Combatant): Condition[] {
  return (bodyOf(reader, combatant) ?? combatant).afflictions ?? [];
}

export function setConditions(tools: Tools, combatant: Combatant, conditions: Condition[]): void {
  for (const holder of [bodyOf(tools, combatant) ?? {}, combatant]) Object.assign(holder, { afflictions: conditions });
}

export function copyBody(reader: Reader, combatant: Combatant): void {
  const conditions = conditionsOn(reader, combatant);
  combatant.vigor = vigorOf(reader, combatant);
  combatant.afflictions = conditions.length > 0 ? conditions : undefined;
}

export function isHeldBy(reader: Reader, combatant: Combatant, vice: "opium" | "tea"): boolean {
  const own = bodyOf(reader, combatant);
  return own !== undefined && isUnder(own, vice, reader.world.clock());
}

/** Under opium they cannot tell, and may try to spend what they do not have. */
export function canPay(reader: Reader, combatant: Combatant, cost: number): boolean {
  return vigorOf(reader, combatant) >= cost || isHeldBy(reader, combatant, "opium");
}
