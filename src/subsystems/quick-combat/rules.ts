import { same, v, type Dice } from "../../sdk";
import { chance, diceSum, type Chance } from "../../sdk/dice";
import { factor, ownTicked, sum, tally, type Tally } from "../../sdk/forms";
import {
  FACTORS,
  ID,
  SIDES,
  traitsForm,
  type Combatant,
  type Fight,
  type Reading,
  type Result,
  type Side,
  type Traits,
  type Wound,
} from "./state";

/** Each is worth 1. */
const POINTS = [
  "healthy",
  "rested",
  "unhurt",
  "warrior",
  "mounted",
  "killer",
  "mourned",
  "lostHere",
  "mournedHere",
  "lostToThem",
  "mournedToThem",
] as const;
const LOSERS_RISK = 3;
const CHART: readonly Wound[] = ["scratch", "turned", "shattered", "maimed", "grievous", "mortal"];

export function traitsOf({ traits }: Pick<Combatant, "traits">): Traits {
  return v.parse(traitsForm, traits);
}

export function capability(combatant: Pick<Combatant, "traits" | "override"> & { typed?: string[] }): Tally {
  const traits = traitsOf(combatant);
  const counted = (trait: string, key: string, value: number) =>
    value > 0 ? [factor(`${ID}.${key}`, value, combatant.typed?.includes(trait) ? "typed" : "rule")] : [];
  return tally(
    [
      ...POINTS.flatMap((trait) => counted(trait, `field.${trait}`, Number(traits[trait]))),
      ...counted("weapon", `option.weapon.${traits.weapon}`, traits.weapon),
      ...counted("bulk", "factor.bulk", traits.bulk),
      ...ownTicked(traits.own),
    ],
    { override: combatant.override },
  );
}

export function otherSide(side: Side): Side {
  return side === "attackers" ? "defenders" : "attackers";
}

export interface Standing {
  cc: number;
  morale: number;
}

/** A fraction, so that averages are compared exactly. */
export interface Score {
  total: number;
  over: number;
}

const spirit = ({ cc, morale }: Standing) => cc + morale;

const MEASURES: Record<string, (side: readonly Standing[]) => Score> = {
  numbers: (side) => ({ total: side.length, over: 1 }),
  might: (side) => ({ total: sum(side.map(({ cc }) => cc)), over: side.length }),
  cohesion: (side) => ({ total: sum(side.map(({ morale }) => morale)), over: side.length }),
  leadership: (side) => ({ total: Math.max(...side.map(spirit)), over: 1 }),
};

function weaker({ attackers, defenders }: Record<Side, Score>): Side | undefined {
  const lead = attackers.total * defenders.over - defenders.total * attackers.over;
  return lead === 0 ? undefined : lead < 0 ? "attackers" : "defenders";
}

interface Decision {
  /** Absent for a factor of the GM's own. */
  factor?: (typeof FACTORS)[number];
  scores?: Record<Side, Score>;
  /** Morale and capability added up, when the factor was a tie. */
  totals?: Record<Side, Score>;
  losers: Side[];
}

function bySide(sides: Record<Side, readonly Standing[]>, measure: (side: readonly Standing[]) => Score) {
  return { attackers: measure(sides.attackers), defenders: measure(sides.defenders) };
}

function byTotals(sides: Record<Side, readonly Standing[]>): Decision {
  const totals = bySide(sides, (side) => ({ total: sum(side.map(spirit)), over: 1 }));
  const outweighed = weaker(totals);
  return { totals, losers: outweighed ? [outweighed] : [...SIDES] };
}

export function decide(
  sides: Record<Side, readonly Standing[]>,
  roll: number,
  ground: Pick<Fight["ground"], "betterPlaced" | "fortified">,
): Decision {
  const factor = FACTORS[roll - 1] ?? "ruin";
  if (factor === "positioning") {
    const { betterPlaced, fortified } = ground;
    return {
      factor,
      losers: [betterPlaced === "neither" ? (fortified ? "attackers" : "defenders") : otherSide(betterPlaced)],
    };
  }
  const measure = MEASURES[factor];
  if (!measure) return { factor, losers: [...SIDES] };
  const scores = bySide(sides, measure);
  const loser = weaker(scores);
  return { factor, scores, ...(loser ? { losers: [loser] } : byTotals(sides)) };
}

/** A RollTable's row that names none of the factors cannot be measured, so it is settled as a tie is. */
export function decisionBy(fight: Fight, { roll, as }: Reading): Decision {
  const face = as ?? roll;
  return face === null ? byTotals(standingsOf(fight)) : decide(standingsOf(fight), face, fight.ground);
}

export function standingsOf(fight: Fight): Record<Side, Standing[]> {
  const of = (side: Side) =>
    Object.values(fight.combatants)
      .filter((each) => each.side === side)
      .map((each) => ({ cc: capability(each).total, morale: each.morale ?? 0 }));
  return { attackers: of("attackers"), defenders: of("defenders") };
}

export function injuredBelow(morale: number, hasLost: boolean): number {
  return morale + (hasLost ? LOSERS_RISK : 0);
}

const dies = (total: number, morale: number) => total <= morale;

export function fateOdds(morale: number, hasLost: boolean): Record<"dead" | "injured", Chance> {
  const totals = diceSum(2, 6);
  const dead = chance(totals, (total) => hasLost && dies(total, morale));
  const hurt = chance(totals, (total) => total < injuredBelow(morale, hasLost));
  return { dead, injured: { ways: (dead.outOf - dead.ways) * hurt.ways, outOf: dead.outOf * hurt.outOf } };
}

/** Rows 2 and 3 need armour that is not there, and are then rolled again. */
export function isRerolled(face: number, { armour, shield }: Traits): boolean {
  if (face === 2) return !shield && armour === "none";
  return face === 3 && !shield && armour !== "heavy";
}

/** The GM's injury chart: the face of ours that each face stands for, and what their RollTable gives. */
export interface Chart {
  asOurs(face: number): number;
  draw(): Promise<string | undefined>;
}
const OUR_CHART: Chart = { asOurs: (face) => face, draw: () => Promise.resolve(undefined) };

export async function rollInjury(
  combatant: Combatant,
  hasLost: boolean,
  dice: Dice,
  own = OUR_CHART,
): Promise<Pick<Result, "injuryDice" | "chart" | "rows" | "drawn" | "wound">> {
  const injuryDice = await dice.rollOpenly(2, 6);
  if (sum(injuryDice) >= injuredBelow(combatant.morale ?? 0, hasLost)) return { injuryDice, chart: [], wound: "none" };
  const drawn = await own.draw();
  if (drawn) return { injuryDice, chart: [], drawn, wound: "scratch" };
  const chart = injuryDice.slice(0, 1);
  const isAgain = (face: number) => isRerolled(own.asOurs(face), traitsOf(combatant));
  // A chart that the GM has cut down to those rows would never end.
  const canEnd = !CHART.every((_, index) => isAgain(index + 1));
  while (canEnd && isAgain(chart.at(-1) ?? 1)) chart.push(...(await dice.rollOpenly(1, 6)));
  const rows = chart.map((face) => own.asOurs(face));
  return { injuryDice, chart, ...(!same(rows, chart) && { rows }), wound: CHART[(rows.at(-1) ?? 1) - 1] ?? "none" };
}

export async function rollOutcome(
  combatant: Combatant,
  hasLost: boolean,
  isCornered: boolean,
  dice: Dice,
  own?: Chart,
): Promise<Result> {
  const fateDice = hasLost ? await dice.rollOpenly(2, 6) : null;
  if (fateDice && dies(sum(fateDice), combatant.morale ?? 0)) {
    return { fate: "dead", fateDice, injuryDice: null, chart: [], wound: "none", byGm: false };
  }
  const fate = hasLost ? (isCornered ? "captured" : "fled") : "stands";
  return { fate, fateDice, ...(await rollInjury(combatant, hasLost, dice, own)), byGm: false };
}
