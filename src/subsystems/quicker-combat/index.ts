import { phrase, type ViewScope } from "../../sdk";
import {
  combatPlay,
  combatSubsystem,
  combatView,
  PARTY_SIDE,
  resolveMark,
  standing,
  type Fighter,
} from "../../sdk/combat";
import { diceSum, percentView } from "../../sdk/dice";
import { personView } from "../../sdk/people";
import { attackOf, chanceToFall, rankFor, type Spread } from "./rules";
import { DICE, kit, resultsOf, skillOf, skirmishSchema, step, type Skirmish } from "./skirmish";

function oddsFor({ state }: ViewScope<Skirmish>, seat: string) {
  const fighter = state.fighters[seat];
  if (fighter?.side !== PARTY_SIDE) return {};
  const [count, faces] = DICE[state.options.dice];
  const spreadOf = (who: Fighter): Spread =>
    [...diceSum(count, faces)].map(([total, ways]) => [total + skillOf(who), ways / faces ** count]);
  const foes = standing(state).filter(([, { side }]) => side !== PARTY_SIDE);
  const attacks = foes.map(([, foe]): Spread => (foe.resolve === "busy" ? [[0, 1]] : spreadOf(foe)));
  const chance = chanceToFall(spreadOf(fighter), attacks, rankFor(standing(state).length - foes.length));
  return { odds: percentView(phrase("quicker-combat.toFall"), chance, "bad", "skull") };
}

function resultsView({ world, state }: ViewScope<Skirmish>) {
  if (!state.last) return undefined;
  const { attacks, rank, rows } = resultsOf(state.last);
  const sideView = (isParty: boolean) =>
    rows
      .filter((row) => row.isParty === isParty)
      .toSorted((a, b) => attackOf(b) - attackOf(a))
      .map((row) => ({
        ...row,
        attack: attackOf(row),
        task: row.rolls[0],
        person: personView(world, state.fighters[row.seat] ?? { name: "?", uuid: null }),
      }));
  return {
    round: state.round - 1,
    attacks,
    rank,
    extra: state.last.extra !== null && { total: state.last.extra },
    groups: [sideView(true), sideView(false)],
  };
}

export const skirmish = combatPlay(kit, {
  id: "skirmish",
  schema: skirmishSchema,
  begin: (combat) => ({ ...combat, last: null }),
  moves: step.moves,
  awaited: step.awaited,
  advice: (scope) => step.advice(scope, phrase("quicker-combat.advice.choose")),
  view: (scope) => ({
    ...combatView(kit, scope, (_, fighter: Skirmish["fighters"][string]) => ({
      figure: skillOf(fighter) < 0 ? skillOf(fighter) : phrase("quicker-combat.plus", { skill: skillOf(fighter) }),
      marks: [resolveMark(fighter)],
    })),
    resolve: step.view(scope, (seat) => oddsFor(scope, seat)),
    figureMeans: phrase("quicker-combat.figureMeans"),
    results: resultsView(scope),
  }),
});

export const quickerCombat = combatSubsystem(kit, skirmish, { icon: "forward-fast", order: 200 });
