import { phrase, type ViewScope } from "../../sdk";
import { oddsView, tarotView, type TarotCard } from "../../sdk/dice";
import { controls, listControl, tallyView } from "../../sdk/forms";
import { personView } from "../../sdk/people";
import { gaugeView } from "../../sdk/windows";
import type { NightMove } from "./night";
import { boastForm, revellerAt } from "./party-moves";
import {
  BOON_REACH,
  boonCount,
  cardValue,
  contextOf,
  isExactlyOn,
  nextCardOdds,
  personalThreshold,
  stillIn,
  totalOf,
} from "./rules";
import { ID, STATUSES, type Night, type Reveller } from "./state";

const CARDS_FANNED = 7;

export function cardView(card: TarotCard) {
  return { ...tarotView(card, cardValue(card)), id: card };
}

/** The pile and the gauge, which head the card from the first turn to the last. */
export function pileView({ world, state }: ViewScope<Night, NightMove>) {
  const total = totalOf(state.pile);
  const context = contextOf(state).total;
  const marks = state.revellers.map((reveller) => ({
    at: personalThreshold(reveller).total,
    person: personView(world, reveller),
    isOut: reveller.status !== "in",
  }));
  return {
    cards: state.pile.slice(-CARDS_FANNED).map(cardView),
    total,
    context,
    byGm: state.venue.override !== null,
    gauge: gaugeView(phrase("carousing.gauge", { total, context }), total, context, marks),
  };
}

function turnView({ world, state, offer }: ViewScope<Night, NightMove>, reveller: Reveller) {
  const { seat } = reveller;
  const threshold = personalThreshold(reveller).total;
  const odds = nextCardOdds(state.pile, contextOf(state).total, threshold);
  const comrades = state.revellers
    .filter((other) => other !== reveller)
    .map(({ seat, name }) => ({ value: seat, label: name }));
  return {
    seat,
    person: personView(world, reveller),
    aim: phrase("carousing.aim", { low: threshold - BOON_REACH, high: threshold + BOON_REACH, threshold }),
    odds: [
      oddsView(phrase("carousing.odds.boon"), odds.boon, "good", "star"),
      oddsView(phrase("carousing.odds.tooHard"), odds.tooHard, "bad", "face-dizzy"),
      oddsView(phrase("carousing.odds.partyEnds"), odds.partyEnds, "plain", "moon"),
    ],
    isExact: isExactlyOn(state, reveller),
    draw: offer("draw", seat),
    leave: offer("leave", seat),
    skip: offer("skip", seat),
    boast: offer("boast", seat),
    deed: controls(ID, boastForm).deed,
    about: listControl(ID, "about", [...comrades, { value: "", label: phrase("carousing.absentComrade") }]),
  };
}

/** Only that there are boons, not what they are: that waits for the morning. */
export function revellerView({ world, state, offer }: ViewScope<Night, NightMove>, reveller: Reveller) {
  const { seat, status } = reveller;
  const threshold = tallyView(phrase("carousing.tonight"), personalThreshold(reveller), offer("setThreshold", seat));
  return {
    seat,
    status,
    person: personView(world, reveller),
    boons: boonCount(state, seat),
    threshold,
    byGm: reveller.byGm || threshold.isOverridden,
    overrule: STATUSES.filter((other) => other !== status && (other !== "tooHard" || state.pile.length > 0)).map(
      (other) => ({
        label: phrase(`carousing.overrule.${other}`),
        send: offer("setStatus", seat, { status: other }),
      }),
    ),
  };
}

export function partyView(scope: ViewScope<Night, NightMove>) {
  const { state, offer } = scope;
  const current = scope.ended ? undefined : revellerAt(state, state.turn);
  return {
    turn: current && turnView(scope, current),
    context: tallyView(phrase("carousing.context"), contextOf(state), offer("setContext")),
    revellers: state.revellers.map((reveller) => ({
      ...revellerView(scope, reveller),
      isCurrent: reveller === current,
    })),
    stillIn: stillIn(state).length,
    lastOrders: offer("lastOrders"),
  };
}
