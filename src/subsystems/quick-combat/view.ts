import { phrase, valueAt, type ViewScope } from "../../sdk";
import { chance, diceSum, oddsView, ownChoices, sealedView } from "../../sdk/dice";
import { controls, tallyView } from "../../sdk/forms";
import { personView } from "../../sdk/people";
import { replacementName, rowFor } from "../../sdk/tables";
import type { FightMove } from "./fight";
import { capabilityFactors, decisiveTable, woundName } from "./house-rules";
import { rulingForm } from "./moves";
import { capability, fateOdds, traitsOf } from "./rules";
import {
  daysToLive,
  groundForm,
  ID,
  MORALES,
  namesForm,
  SIDES,
  traitsForm,
  type Combatant,
  type Fight,
  type Side,
} from "./state";
import { decisionOf, losersText, rollsOf } from "./story";

const FATE_ICONS = {
  stands: "shield",
  fled: "person-running",
  captured: "handcuffs",
  feigned: "masks-theater",
  dead: "skull",
};
const RULINGS: Side[][] = [["attackers"], ["defenders"], [...SIDES], []];

const MORALE_ODDS = MORALES.map((morale) => {
  const [lost, held] = [fateOdds(morale, true), fateOdds(morale, false)];
  const odds = [
    oddsView(phrase("quick-combat.odds.dead"), lost.dead, "bad"),
    oddsView(phrase("quick-combat.odds.hurtLosing"), lost.injured),
    oddsView(phrase("quick-combat.odds.hurtWinning"), held.injured),
  ];
  return { morale, odds };
});

function outcomeView(scope: ViewScope<Fight, FightMove>, seat: string, combatant: Combatant) {
  const { world, user, state, offer } = scope;
  const { outcome } = combatant;
  if (!outcome) return undefined;
  const rule = offer("rule", seat);
  const days = daysToLive.peek(scope, state.secrets.daysLeft[seat]);
  return {
    fate: outcome.fate,
    icon: FATE_ICONS[outcome.fate],
    wound: outcome.fate !== "dead" && outcome.wound !== "none" && woundName(world, state, outcome),
    byGm: outcome.byGm,
    rolls: rollsOf(world, state, combatant),
    fields: rule && controls(ID, rulingForm, outcome, rule),
    days: user.isGM && outcome.wound === "mortal" && { value: days, send: offer("setDays", seat) },
  };
}

function combatantView(scope: ViewScope<Fight, FightMove>, seat: string, combatant: Combatant) {
  const { world, offer } = scope;
  const setTraits = offer("setTraits", seat);
  const sealed = sealedView(scope, seat);
  return {
    seat,
    side: combatant.side,
    isPc: combatant.isPc,
    person: personView(world, combatant),
    capability: tallyView(phrase("quick-combat.capability"), capability(combatant), offer("override", seat)),
    fields: setTraits && controls(ID, traitsForm, traitsOf(combatant), setTraits),
    own: capabilityFactors.view(world, combatant.traits.own, setTraits),
    sealed,
    morale: combatant.morale ?? valueAt(sealed?.choice, ["morale"]),
    outcome: outcomeView(scope, seat, combatant),
    withdraw: offer("withdraw", seat),
  };
}

type CombatantView = ReturnType<typeof combatantView>;

/** One table of morales serves all the seats that the viewer may choose for. Those who wait on the viewer come ticked. */
function pickerView(combatants: readonly CombatantView[]) {
  const mine = combatants.filter(({ sealed }) => sealed?.offer);
  const waiting = mine.filter(({ sealed }) => sealed?.isCalled && sealed.status !== "in");
  // One morale seldom suits both sides, or NPCs and an absent player's character, so they come a group at a time.
  const next = waiting.find(({ isPc }) => !isPc) ?? waiting[0];
  const due = waiting.filter(({ side, isPc }) => side === next?.side && isPc === next.isPc);
  const [first] = mine;
  if (!first) return undefined;
  return {
    offer: first.sealed?.offer,
    replaces: first.sealed?.replaces,
    isDue: due.length > 0,
    key: due.map(({ seat }) => seat).join(),
    seats:
      mine.length > 1 &&
      mine.map((each) => ({
        seat: each.seat,
        name: each.person.name,
        isTicked: due.includes(each),
        isSealed: each.sealed?.status === "in",
      })),
    one: first,
    rows: MORALE_ODDS,
    chosen: mine.length === 1 && first.morale,
  };
}

/** Seats that someone else has sealed have a table to themselves, so that its button can say whose choice it replaces. */
function pickersOf(combatants: readonly CombatantView[]) {
  const sealerOf = ({ sealed }: CombatantView) => sealed?.replaces && sealed.by;
  const pickerFor = (sealer?: string) => pickerView(combatants.filter((each) => sealerOf(each) === sealer));
  const sealers = new Set(combatants.flatMap((each) => sealerOf(each) ?? []));
  return { picker: pickerFor(), replacing: [...sealers].flatMap((sealer) => pickerFor(sealer) ?? []) };
}

export function fightAdvice({ user, state, seal }: ViewScope<Fight, FightMove>) {
  if (state.verdict) return phrase(user.isGM ? "quick-combat.advice.finish" : "quick-combat.advice.decided");
  const { count, areSealed } = ownChoices({ seal }, Object.keys(state.combatants));
  if (count === 0) return phrase("quick-combat.advice.watch");
  if (areSealed) return phrase("quick-combat.advice.sealed");
  return phrase(user.isGM || count > 1 ? "quick-combat.advice.chooseMany" : "quick-combat.advice.choose");
}

export function fightView(scope: ViewScope<Fight, FightMove>) {
  const { state, offer } = scope;
  const { verdict } = state;
  const setNames = offer("setNames");
  const setGround = offer("setGround");
  const everyone = Object.entries(state.combatants).map(([seat, each]) => combatantView(scope, seat, each));
  const sides = SIDES.map((side) => {
    const combatants = everyone.filter((each) => each.side === side);
    const sealedCount = combatants.filter(({ sealed }) => sealed?.status === "in").length;
    return { side, combatants, sealedCount, hasLost: verdict?.losers.includes(side) };
  });
  const faces = state.ground.die;
  const rows = decisiveTable.rows(scope.world);
  const chanceOf = (...ids: string[]) => chance(diceSum(1, faces), (face) => ids.includes(rowFor(rows, face).id));
  return {
    sides,
    ...pickersOf(sides.flatMap(({ combatants }) => combatants)),
    odds: !verdict &&
      !replacementName(scope.world, decisiveTable.record.id) && [
        oddsView(phrase("quick-combat.odds.morale"), chanceOf("cohesion", "leadership"), "good", "flag"),
        oddsView(phrase("quick-combat.odds.ruin", { faces }), chanceOf("ruin"), "bad", "fire"),
      ],
    ground: setGround && controls(ID, groundForm, state.ground, setGround),
    names: setNames && controls(ID, namesForm, state.names, setNames),
    verdict: verdict && {
      ...decisionOf(scope.world, state),
      roll: verdict.roll,
      faces,
      byGm: verdict.byGm,
      losers: losersText(verdict.losers),
    },
    rulings:
      offer("setLosers") &&
      RULINGS.map((losers) => ({ label: losersText(losers), send: offer("setLosers", "", { losers }) })),
    finish: offer("finish"),
  };
}
