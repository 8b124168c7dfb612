// The part of a definition that players' browsers are given.
import * as v from "valibot";
import { meaningIn, namesUsed } from "./names";
import { PARTS, type Definition, type Roll, type Step } from "./schema";
import { inputsOf, reachedFrom, targetOf } from "./walk";

export function isSecretName(definition: Definition, name: string): boolean {
  const { input, track } = meaningIn(definition, name);
  return (input ?? track)?.isSecret === true;
}

/** It leads to a secret roll or track, and so is itself kept from the players. */
export function isSecretStep(definition: Definition, step: Step): boolean {
  const target = targetOf(definition, step);
  return target !== undefined && "isSecret" in target && target.isSecret;
}

export const hasSecrets = ({ inputs, rolls, tracks }: Definition) =>
  [...inputs, ...rolls, ...tracks].some(({ isSecret }) => isSecret);

/** Of one that only the GM rolls, just the open tracks, which the table must be able to draw. */
export function openPart(definition: Definition): Definition {
  const { format, id, title, picture, isForPlayers } = definition;
  const tracks = definition.tracks.filter(({ isSecret }) => !isSecret);
  if (!isForPlayers) {
    const bare = tracks.map((track) => ({ ...track, thresholds: [] }));
    const inputs = inputsOf(definition, bare);
    const blanks = { summary: "", help: "", author: "", licence: "", rolls: [], bags: [] };
    return { format, id, title, picture, isForPlayers, ...blanks, inputs, tracks: bare };
  }
  const open = <Part extends { steps: Step[] }>(part: Part): Part => ({
    ...part,
    steps: part.steps.filter((step) => !isSecretStep(definition, step)),
  });
  const veiled = ({ name, hasButton, offeredAfter, rollers, when }: Roll) => {
    const isOpen = !namesUsed(definition, when).some((each) => isSecretName(definition, each));
    return v.parse(PARTS.rolls, { name, hasButton, offeredAfter, rollers, when: isOpen ? when : "", isSecret: true });
  };
  const shown: Definition = {
    ...definition,
    inputs: definition.inputs.filter(({ isSecret }) => !isSecret),
    rolls: definition.rolls.flatMap((roll) => {
      if (roll.isSecret) return roll.hasButton ? veiled(roll) : [];
      return { ...open(roll), rows: roll.rows.map(open), specials: roll.specials.map(open) };
    }),
    tracks: tracks.map((track) => ({ ...track, thresholds: track.thresholds.map(open) })),
    bags: definition.bags.map((bag) => ({ ...bag, tokens: bag.tokens.map(open) })),
  };
  // A roll or bag that only a secret roll leads to is as secret.
  const reached = reachedFrom(shown, [...shown.rolls.filter(({ hasButton }) => hasButton), ...shown.tracks]);
  return {
    ...shown,
    rolls: shown.rolls.filter((roll) => reached.includes(roll)),
    bags: shown.bags.filter((bag) => reached.includes(bag)),
  };
}
