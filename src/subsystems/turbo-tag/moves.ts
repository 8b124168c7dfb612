import { keySchema, refuse, v, type Scope } from "../../sdk";
import { isIn, mayPlay, resolveStep, traitsIn, type CombatMove } from "../../sdk/combat";
import { entryMoves, wholeNumber } from "../../sdk/forms";
import { excellencyCap, lowestOfThree, slotsFor } from "./checks";
import { called, quarryOf, rollRound } from "./countdown";
import { traitsForm, type Tag, type Tagger } from "./state";

const SPELL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const onTagger = entryMoves("seat", (tag: Tag) => tag.fighters);

export const step = resolveStep<Tag>({
  choices: ["fight", "parley", "flee"],
  isOpen: ({ isCounting }) => !isCounting,
  roll: rollRound,
});

/** What a fighter could put into the coming roll. Where the sheet shows no slots to read, their word is taken. */
export function boostsOf({ world, state }: Scope<Tag>, tagger: Tagger): { boost: number; slots?: number[] }[] {
  const traits = traitsIn(traitsForm, tagger);
  if (state.options.version === "exalted")
    return Array.from({ length: excellencyCap(traits) }, (_, index) => ({ boost: index + 1 }));
  if (state.options.version !== "5e" || traits.isMonster || traits.override !== null) return [];
  const known = tagger.uuid ? world.facts(tagger.uuid).spellSlots : undefined;
  const choices = SPELL_LEVELS.map((boost) => ({
    boost,
    slots: known ? slotsFor(known, boost) : [boost, boost, boost],
  }));
  return choices.filter(({ boost, slots }) => lowestOfThree(slots) === boost);
}

const isCalled = (scope: Scope<Tag>, tagger: Tagger) =>
  mayPlay(scope, tagger) && !tagger.deed && called(scope.state).some(([, each]) => each === tagger);

export const moves = {
  ...step.moves,

  boost: onTagger(
    v.object({ boost: wholeNumber(0, 80) }),
    (scope, tagger) =>
      !scope.state.isCounting && isIn(tagger) && mayPlay(scope, tagger) && boostsOf(scope, tagger).length > 0,
    (tagger, { boost }, turn) => {
      if (boost > 0 && !boostsOf(turn, tagger).some((each) => each.boost === boost))
        refuse("turbo-tag.refused.noBoost");
      tagger.boost = boost || undefined;
      turn.log("turbo-tag.log.boosted", { name: tagger.name });
    },
  ),

  down: onTagger(v.object({ target: keySchema }), isCalled, (tagger, { target }, { state, log }) => {
    const [, quarry] = quarryOf(state, tagger).find(([seat]) => seat === target) ?? refuse("turbo-tag.refused.tooHigh");
    tagger.deed = { target };
    if (called(state).some(([, { deed }]) => !deed))
      log("turbo-tag.log.chosen", { name: tagger.name, target: quarry.name });
  }),

  forgo: onTagger(v.object({ deed: v.picklist(["flee", "other"]) }), isCalled, (tagger, { deed }, { log }) => {
    tagger.deed = deed;
    if (deed === "other") log("turbo-tag.log.other", { name: tagger.name });
  }),
};

export type TagMove = keyof typeof moves | CombatMove;
