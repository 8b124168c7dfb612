import { keyed, keySchema, phraseSchema, v, wordSchema, type World } from "../../sdk";
import { line, toggle, wholeOnceSet } from "../../sdk/forms";
import { factsWithMarks } from "../../sdk/people";
import { dayOf, daysInMoon, type Clock } from "../../sdk/time";
import { placeIn } from "./lore";

export const COMFORTS = ["food", "water", "warmth", "roof", "servants"] as const;
export const BINGES = ["alcohol", "gambling", "opium", "religion", "tea"] as const;

export const vigorForm = v.object({ vigor: wholeOnceSet(-999, 999) });

export const cleanlinessForm = v.object({
  /** Labour, a fight, a night's sleep or anything else that washing mends. */
  isUnwashed: toggle(),
  isSick: toggle(),
  /** By sinister magic or the like, which water cannot wash away. */
  isTainted: toggle(),
});

export const lodgingForm = v.object({
  food: toggle(true),
  water: toggle(true),
  warmth: toggle(true),
  roof: toggle(),
  servants: toggle(),
  /** One of the GM's places, `unclean`, or "" for somewhere clean such as the open air. */
  place: line(),
});

export const suppliesForm = v.object({ hasWater: toggle(true), hasTobacco: toggle(true) });

const vicesSchema = v.object({
  /** Today's, which began at that moment. */
  binge: v.optional(v.nullable(v.object({ since: v.number(), vices: v.array(keySchema) })), null),
  /** By vice, when its hold ends. */
  until: keyed(v.number()),
  /** An unbroken habit of tobacco. */
  smoking: v.optional(v.nullable(v.object({ since: v.number(), last: v.number() })), null),
  /** By place: its count of cleansings when vice was indulged there. */
  soiled: keyed(v.number()),
  isInStupor: toggle(),
});

export const conditionSchema = v.object({ name: wordSchema, effect: wordSchema });
export type Condition = v.InferOutput<typeof conditionSchema>;

export const bodySchema = v.object({
  /** Null until it has been rolled. */
  ...vigorForm.entries,
  cleanliness: v.optional(cleanlinessForm, {}),
  lodging: v.optional(lodgingForm, {}),
  supplies: v.optional(suppliesForm, {}),
  vices: v.optional(vicesSchema, {}),
  afflictions: v.optional(v.array(conditionSchema)),
  lastRecovery: v.optional(
    v.nullable(v.object({ dice: v.array(v.number()), lines: v.array(phraseSchema), at: v.optional(v.number()) })),
    null,
  ),
});
export type Body = v.InferOutput<typeof bodySchema>;

export function isUnder({ vices }: Body, vice: string, clock: Clock): boolean {
  return clock.now < (vices.until[vice] ?? -Infinity);
}

export function isSmokeStained({ vices: { smoking } }: Body, clock: Clock): boolean {
  return smoking !== null && dayOf(clock, smoking.last) - dayOf(clock, smoking.since) >= daysInMoon(clock);
}

/** Unclean in a way that water cannot mend. */
export function isDeeplyUnclean(world: World, uuid: string, { cleanliness }: Body): boolean {
  return cleanliness.isSick || cleanliness.isTainted || factsWithMarks(world, uuid).isSick === true;
}

export function isClean(world: World, uuid: string, body: Body): boolean {
  return !body.cleanliness.isUnwashed && !isDeeplyUnclean(world, uuid, body) && !isSmokeStained(body, world.clock());
}

export function isPlaceClean(world: World, { lodging: { place } }: Body): boolean {
  return place !== "unclean" && placeIn(world, place)?.isClean !== false;
}
