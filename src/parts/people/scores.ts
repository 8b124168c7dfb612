import * as v from "valibot";
import { valueAt } from "../../engine/change";
import { ABILITIES, type Ability, type Scores } from "../../engine/facts";
import { phrase } from "../../engine/phrase";
import type { World } from "../../engine/world";
import { wholeNumber } from "../forms/field";

export const HIGHEST_SCORE = 30;
export const scoreSchema = wholeNumber(1, HIGHEST_SCORE);
export const scoresSchema = v.object(v.entriesFromList(ABILITIES, scoreSchema));

export const abilityName = (ability: Ability) => phrase(`core.ability.${ability}.long`);

export function scoresFrom(scoreOf: (ability: Ability, index: number) => number): Scores {
  return Object.fromEntries(ABILITIES.map((ability, index) => [ability, scoreOf(ability, index)])) as Scores;
}

/** From the sheet, else as they were when Tesserae made the actor. */
export function scoreOn(world: World, uuid: string, ability: Ability): number | null {
  const score = world.facts(uuid).abilities?.[ability] ?? valueAt(world.flags(uuid), ["scores", ability]);
  return v.is(scoreSchema, score) ? score : null;
}

/** For the `scores` template. */
export function scoresView(scores: Partial<Record<Ability, number | null>>) {
  return ABILITIES.map((ability) => {
    const score = scores[ability] ?? null;
    return { ability, score, isHigh: (score ?? 0) >= 15, isLow: score !== null && score <= 6 };
  });
}
