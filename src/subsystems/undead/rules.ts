import { chance, diceSum, type Chance } from "../../sdk/dice";
import { factor, ownTicked, sum, tally, ticked, type Factor, type OwnTicks, type Tally } from "../../sdk/forms";
import type { Clock, Phase } from "../../sdk/time";
import { ID, type Place, type Rite, type Soul } from "./state";

const SPOOKY = {
  knewRituals: 1,
  performedRitual: 1,
  kinslaying: 1,
  tragicDeath: 1,
  cannibal: 1,
  unfinishedBusiness: 1,
  strongOpinions: 1,
  buried: -1,
  honoured: -1,
};
const HOLY = { sanctified: 1, feast: 1, fullMoon: 1, desecrated: -1, darkMoon: -1, blasphemy: -1, drunkOrPanicked: -1 };
const SACRAMENTAL = { neverKilled: 1, keptOath: 1, vestments: 1, failedBefore: 1, turnedBefore: 1, knowsNames: 1 };

const AGES = [1, 10, 100, 1000];
const SUNLIT = 8;
const UNLIT = 4;
const MOST_OFFERINGS = 2;

export function yearAndANight(clock: Clock): number {
  return clock.daysPerYear + 1;
}

export function offeringShift(request: Soul["request"], nights: number, clock: Clock): number {
  if (request === "none" || nights < clock.daysPerWeek) return 0;
  return (request === "presence" ? 1 : -1) * (nights >= yearAndANight(clock) ? MOST_OFFERINGS : 1);
}

export function holds(rite: Rite): boolean {
  return rite.ritual !== "voice" || (rite.tongue && rite.inGrave);
}

function riteFactor({ ritual, amount, performer }: Rite): Factor {
  if (ritual === "caul") return factor("undead.factor.caul", amount, "rule", { name: performer.name });
  return factor("undead.factor.rite", amount - 1, "dice", {
    ritual: { key: `undead.ritual.${ritual}.name` },
    die: amount,
  });
}

export function spookiness(
  facts: Record<keyof typeof SPOOKY, boolean> & { own?: OwnTicks },
  offerings: number,
  rites: readonly Rite[],
  override: number | null = null,
): Tally {
  const offered = offerings === 0 ? [] : [factor("undead.factor.offerings", offerings, "clock")];
  // A number that the GM assigns is where the dead start from; offerings and rituals still shift it.
  return tally([...ticked(ID, SPOOKY, facts), ...ownTicked(facts.own)], {
    override,
    extras: [...offered, ...rites.filter(holds).map(riteFactor)],
  });
}

function age(key: string, years: number, sign: number): Factor[] {
  const steps = AGES.filter((threshold) => years > threshold).length;
  return steps === 0 ? [] : [factor(key, sign * steps, "rule", { count: AGES[steps - 1] ?? 0 })];
}

/** A moon that the GM has ticked, such as an eclipse, stands in for the clock's. */
function moonFactors({ fullMoon, darkMoon }: Place, phase: Phase | undefined): Factor[] {
  if (fullMoon || darkMoon || (phase !== "full" && phase !== "new")) return [];
  return [factor(`core.moon.${phase}`, phase === "full" ? HOLY.fullMoon : HOLY.darkMoon, "clock")];
}

/** `exorcism` is what the kept dice add, while their encounter lasts. */
export function sanctity(place: Place, exorcism = 0, moon?: Phase): Tally {
  return tally(
    [
      place.sunlight ? factor("undead.field.sunlight", SUNLIT) : factor("undead.factor.unlit", UNLIT),
      ...ticked(ID, HOLY, place),
      ...ownTicked(place.own),
      ...moonFactors(place, moon),
      ...age("undead.factor.peace", place.yearsOfPeace, 1),
      ...age("undead.factor.dark", place.yearsDark, -1),
    ],
    { override: place.override, extras: exorcism > 0 ? [factor("undead.factor.exorcism", exorcism, "dice")] : [] },
  );
}

export type Stirring = "rests" | "glimpsed" | "walks";

export function stirring(spooky: number, holy: number): Stirring {
  if (spooky === holy) return "glimpsed";
  return spooky > holy ? "walks" : "rests";
}

export function sacramentalPower(
  facts: Record<keyof typeof SACRAMENTAL, boolean> & { own?: OwnTicks },
  override: number | null,
): Tally {
  return tally([...ticked(ID, SACRAMENTAL, facts), ...ownTicked(facts.own)], { override });
}

export function isKept(face: number, power: number): boolean {
  return face <= power;
}

export function keptDice(dice: readonly number[], power: number): number {
  return sum(dice.filter((face) => isKept(face, power)));
}

/** That one of the dead, `margin` above sanctity, stops walking. */
export function exorcismChance(margin: number, power: number): Chance {
  const kept = diceSum(2, 6, (face) => keptDice([face], power));
  return chance(kept, (total) => stirring(margin, total) !== "walks");
}
