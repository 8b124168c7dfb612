import type { Dice } from "../../sdk";
import { traitsIn, type Recruit } from "../../sdk/combat";
import { factor, sum, tally, type Factor, type Tally } from "../../sdk/forms";
import { traitsForm, type Traits, type Version } from "./state";

const DIE = { mosaic: 6, "5e": 20, exalted: 10 };
/** The chance of more is below one in 10¹⁵. */
const MOST_EXPLOSIONS = 20;
const SLOTS_SPENT = 3;

export function monsterBonus(cr: number): number {
  return Math.floor(6 + 3 * cr);
}

export function lowestOfThree(slots: readonly number[]): number {
  return slots.length === SLOTS_SPENT ? Math.min(...slots) : 0;
}

/** The cheapest three of these slots that are all of this level or higher; none if there are not three. */
export function slotsFor(slots: readonly number[], level: number): number[] {
  const chosen = slots
    .filter((each) => each >= level)
    .toSorted((a, b) => a - b)
    .slice(0, SLOTS_SPENT);
  return level > 0 && chosen.length === SLOTS_SPENT ? chosen : [];
}

function factorsOf(version: Version, traits: Traits, boost: number): Factor[] {
  const of = (key: string, value: number, data?: Record<string, number>) =>
    factor(`turbo-tag.${key}`, value, "rule", data);
  if (version === "mosaic") return [of("field.bonus", traits.bonus)];
  if (version === "exalted") return [of("field.attribute", traits.attribute), of("field.ability", traits.ability)];
  if (traits.isMonster) return [of("factor.monster", monsterBonus(traits.cr), { cr: traits.cr })];
  const [edge, times] = [traits.armourClass - 10 + traits.attackBonus, traits.attacks + boost];
  return [of("field.damage", traits.damage), of("factor.blows", edge * times, { edge, times })];
}

/** What is added to the die or, in Exalted, the size of the pool. */
export function bonusOf(version: Version, who: Pick<Recruit, "traits"> & { boost?: number }): Tally {
  const traits = traitsIn(traitsForm, who);
  const boost = who.boost ?? 0;
  const extras = [
    factor("turbo-tag.field.circumstance", traits.circumstance),
    factor("turbo-tag.factor.excellency", version === "exalted" ? Math.min(boost, excellencyCap(traits)) : 0),
  ];
  return tally(factorsOf(version, traits, boost), {
    override: traits.override,
    extras: extras.filter(({ value }) => value !== 0),
  });
}

export function excellencyCap({ excellency, charms }: Traits): number {
  return excellency > 0 ? excellency + charms : 0;
}

const successesOn = (face: number) => Number(face >= 7) + Number(face === 10);
const poolOf = (bonus: number) => Math.min(Math.max(0, bonus), 100);

export async function rollCheck(dice: Dice, version: Version, bonus: number) {
  if (version === "exalted") {
    const faces = poolOf(bonus) > 0 ? await dice.rollOpenly(poolOf(bonus), DIE.exalted) : [];
    return { dice: faces, bonus, total: sum(faces.map(successesOn)) };
  }
  const faces = await dice.rollOpenly(1, DIE[version]);
  while (faces.at(-1) === DIE[version] && faces.length <= MOST_EXPLOSIONS)
    faces.push(...(await dice.rollOpenly(1, DIE[version])));
  return { dice: faces, bonus, total: sum(faces) + bonus };
}

/** The chance of each total. */
function likelihoods(version: Version, bonus: number): [total: number, likelihood: number][] {
  const faces = DIE[version];
  if (version !== "exalted") {
    const totals = Array.from({ length: 12 * faces }, (_, index) => index + 1).filter((total) => total % faces !== 0);
    return totals.map((total) => [total + bonus, faces ** -Math.ceil(total / faces)]);
  }
  let chances = [1];
  for (let die = 0; die < poolOf(bonus); die++) {
    const at = (total: number) => chances[total] ?? 0;
    chances = Array.from(
      { length: chances.length + 2 },
      (_, total) => 0.6 * at(total) + 0.3 * at(total - 1) + 0.1 * at(total - 2),
    );
  }
  return chances.map((likelihood, total) => [total, likelihood]);
}

/** The chance that a check is higher than every one of the others, so that none of them may down it. */
export function chanceToLead(version: Version, bonus: number, others: readonly number[]): number {
  const kinds = [...new Set(others)].map((each) => ({
    totals: likelihoods(version, each),
    count: others.filter((other) => other === each).length,
  }));
  const allBelow = (total: number) =>
    kinds.reduce(
      (chance, { totals, count }) => chance * sum(totals.map(([theirs, p]) => (theirs < total ? p : 0))) ** count,
      1,
    );
  return sum(likelihoods(version, bonus).map(([total, p]) => p * allBelow(total)));
}

/** Mosaic: the fallen must have been the better both with the circumstances and without. */
export function teaches(victor: Traits, fallen: Traits): boolean {
  const [own, theirs] = [victor, fallen].map(({ override, bonus }) => override ?? bonus);
  return (
    own !== undefined &&
    theirs !== undefined &&
    theirs > own &&
    theirs + fallen.circumstance > own + victor.circumstance
  );
}
