import { phrase, type Chronicle, type Phrase, type Word, type World } from "../../sdk";
import { marked, sum } from "../../sdk/forms";
import { crowdWords } from "../../sdk/people";
import { factorName, wordingsFor, woundName } from "./house-rules";
import { decisionBy, injuredBelow, isRerolled, traitsOf, type Score } from "./rules";
import { SIDES, WOUNDS, type Combatant, type Fight, type Side } from "./state";

export function losersText(losers: readonly Side[]): Phrase {
  return phrase(`quick-combat.losers.${losers.length === 2 ? "both" : (losers[0] ?? "neither")}`);
}

function figures({ attackers, defenders }: Record<Side, Score>) {
  const shown = ({ total, over }: Score) => Math.round((100 * total) / over) / 100;
  return { attackers: shown(attackers), defenders: shown(defenders) };
}

/** How the decisive factor gave its losers. */
export function decisionOf(world: World, fight: Fight) {
  if (!fight.verdict) return undefined;
  const { ground, verdict } = fight;
  const { factor = "own", scores, totals, losers } = decisionBy(fight, verdict);
  const placing = ground.betterPlaced === "neither" && ground.fortified ? "fortified" : ground.betterPlaced;
  const why = phrase(
    `quick-combat.why.${factor === "positioning" ? `placed.${placing}` : factor}`,
    scores && figures(scores),
  );
  const lines = [
    why,
    ...(totals ? [phrase("quick-combat.why.totals", figures(totals))] : []),
    ...(verdict.byGm ? [phrase("quick-combat.why.diceSaid", { losers: losersText(losers) })] : []),
  ];
  return { factor: verdict.drawn ?? factorName(world, factor, fight), lines };
}

/** Each roll that one combatant made, with what it was compared to. */
export function rollsOf(
  world: World,
  fight: Fight,
  combatant: Combatant,
): { dice: number[]; isRed?: boolean; text: Word }[] {
  const { outcome, side } = combatant;
  if (!outcome) return [];
  const morale = combatant.morale ?? 0;
  const { fateDice, injuryDice, chart, rows = chart } = outcome;
  const hasLost = fight.verdict?.losers.includes(side) ?? false;
  const below = injuredBelow(morale, hasLost);
  const traits = traitsOf(combatant);
  return [
    ...(fateDice
      ? [
          {
            dice: fateDice,
            text: phrase(`quick-combat.roll.${sum(fateDice) > morale ? "ran" : "held"}`, {
              total: sum(fateDice),
              morale,
            }),
          },
        ]
      : []),
    ...(injuryDice
      ? [
          {
            dice: injuryDice,
            isRed: true,
            text: phrase(`quick-combat.roll.${chart.length > 0 || outcome.drawn ? "hurt" : "unhurt"}`, {
              total: sum(injuryDice),
              below: phrase(`quick-combat.roll.${hasLost ? "loserLimit" : "limit"}`, { morale, below }),
            }),
          },
        ]
      : []),
    ...rows.map((row, index) => ({
      dice: chart.slice(index, index + 1),
      isRed: true,
      text: isRerolled(row, traits)
        ? phrase(`quick-combat.chart.again${row}`)
        : (wordingsFor(world, fight)[WOUNDS[row] ?? ""] ?? phrase(`quick-combat.chart.${row}`)),
    })),
  ];
}

export function storyOf({ combatants, names: { terrain }, verdict }: Fight): Word[] {
  const named = (sides: readonly Side[]) =>
    crowdWords(Object.values(combatants).filter(({ side }) => sides.includes(side)));
  const data = { names: named(["attackers"]), others: named(["defenders"]), terrain };
  const ending = ["neither", "lost", "both"][verdict?.losers.length ?? 0];
  return [
    phrase(terrain ? "quick-combat.told.attackedIn" : "quick-combat.told.attacked", data),
    ...(verdict ? [phrase(`quick-combat.told.${ending}`, { names: named(verdict.losers) })] : []),
  ];
}

export function chronicleOf(world: World, fight: Fight): Chronicle {
  const decision = decisionOf(world, fight);
  const told = (combatant: Combatant): Phrase[] => {
    const { name, morale, outcome } = combatant;
    if (!outcome) return [];
    const data = {
      name,
      morale: morale ?? 0,
      fate: phrase(`quick-combat.option.fate.${outcome.fate}`),
      wound: woundName(world, fight, outcome),
    };
    const what = phrase(outcome.fate === "dead" ? "quick-combat.chronicle.dead" : "quick-combat.chronicle.lived", data);
    return [marked(what, outcome.byGm)];
  };
  return {
    sections: [
      ...(decision && fight.verdict
        ? [{ heading: decision.factor, lines: [...decision.lines, losersText(fight.verdict.losers)] }]
        : []),
      ...SIDES.map((side) => ({
        heading: phrase(`quick-combat.option.side.${side}`),
        lines: Object.values(fight.combatants)
          .filter((each) => each.side === side)
          .flatMap(told),
      })),
    ],
  };
}
