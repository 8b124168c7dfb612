import { phrase, valueAt, type ViewScope } from "../../sdk";
import { oddsView, ownChoices, rankIndex, sealedView } from "../../sdk/dice";
import { controls, listControl } from "../../sdk/forms";
import { personView } from "../../sdk/people";
import { handCard, prizeCard } from "./cards";
import type { DuelMove } from "./duel";
import { automaticForm, detailForm } from "./moves";
import { defenderOf, drawable, extraPrizes, isLethal, rankOf } from "./rules";
import { costOf, stakesName } from "./stakes";
import { epilogueForm, ID, INJURY_ROWS, RANKS, SEATS, SURRENDER, type Duel, type Prize, type Seat } from "./state";
import { aftersOf, endingOf, injuriesOf, injuryText, outcomesOf } from "./story";

function prizeView(duel: Duel, prize: Prize) {
  const next = drawable(duel);
  const lethal = { ways: next.filter((each) => isLethal(duel, each)).length, outOf: next.length };
  return {
    card: prizeCard(duel, prize),
    cost: costOf(duel, prize),
    defender: rankOf(prize) <= INJURY_ROWS && duel[defenderOf(prize)].name,
    isLethal: isLethal(duel, prize),
    odds: extraPrizes(prize) > 0 && next.length > 0 && oddsView(phrase("duel.nextIsLethal"), lethal, "bad", "skull"),
  };
}

function duellistView(scope: ViewScope<Duel, DuelMove>, seat: Seat) {
  const { world, state, offer } = scope;
  const duellist = state[seat];
  const sealed = sealedView(scope, seat);
  const chosen = valueAt(sealed?.choice, ["card"]);
  const [inflict, setAutomatic] = [offer("inflict", seat), offer("setAutomatic", seat)];
  const rows = RANKS.slice(0, INJURY_ROWS).map((rank) => ({ rank, prize: `${seat}${rank}` as const }));
  return {
    seat,
    person: personView(world, duellist),
    isAutomatic: duellist.isAutomatic,
    sealed,
    // A bid that was sealed elsewhere is not one click from being replaced.
    isInHand: sealed?.isCalled && (sealed.status !== "in" || chosen !== undefined),
    bid: !state.prize && state.last && handCard(state, seat, state.last.bids[seat]),
    hand:
      sealed?.offer &&
      duellist.hand.map((rank) => ({
        rank,
        card: handCard(state, seat, rank),
        isChosen: rank === chosen,
      })),
    surrender: sealed?.offer && { ...sealed.offer, payload: { card: SURRENDER } },
    chosen: typeof chosen === "number" && handCard(state, seat, chosen).name,
    ranks: RANKS.map((rank) => ({
      index: state.deck === "playing" ? rankIndex(rank) : rank,
      isHeld: duellist.hand.includes(rank),
    })),
    held: duellist.hand,
    injuries: injuriesOf(state, seat).map(([id, injury]) => {
      const describe = offer("describe", id);
      return {
        id,
        text: injuryText(state, injury),
        byGm: injury.byGm,
        isLethal: isLethal(state, injury.prize),
        detail: describe && controls(ID, detailForm, injury, describe).detail,
        strike: offer("strike", id),
      };
    }),
    stakes: stakesName(duellist.stakes),
    rows: rows.toReversed().map(({ rank, prize }) => ({
      rank,
      cost: costOf(state, prize),
      isLethal: isLethal(state, prize),
      isGone: prize !== state.prize && !state.prizes.includes(prize) && !state.reshuffle.includes(prize),
    })),
    automatic: setAutomatic && controls(ID, automaticForm, duellist, setAutomatic).isAutomatic,
    inflict,
    row: {
      ...listControl(
        ID,
        "row",
        rows.map(({ rank, prize }) => ({ value: `${rank}`, label: costOf(state, prize) })),
      ),
      isNumeric: true,
    },
  };
}

export function duelAdvice(scope: ViewScope<Duel, DuelMove>) {
  const { ending, prize } = scope.state;
  if (ending || !prize) return phrase(ending ? "duel.advice.ended" : "duel.advice.next");
  const { count, areSealed } = ownChoices(scope, SEATS);
  return phrase(count === 0 ? "duel.advice.watch" : areSealed ? "duel.advice.sealed" : "duel.advice.bid");
}

export function duelView(scope: ViewScope<Duel, DuelMove>) {
  const { state, offer } = scope;
  return {
    round: state.round,
    prize: !scope.ended && state.prize && prizeView(state, state.prize),
    duellists: SEATS.map((seat) => duellistView(scope, seat)),
    outcomes: state.prize
      ? []
      : outcomesOf(state).map((outcome) => ({ ...outcome, card: prizeCard(state, outcome.prize) })),
    afters: state.prize ? [] : aftersOf(state),
    piles: phrase("duel.piles", { deck: state.prizes.length, reshuffle: state.reshuffle.length }),
    mayTalk: !state.prize && !state.ending && !scope.ended,
    ending: endingOf(state),
    epilogue: state.epilogue,
    epilogueField: controls(ID, epilogueForm, state).epilogue,
    turnPrize: offer("turnPrize"),
    interrupt: offer("interrupt"),
    goOn: offer("goOn"),
    finish: offer("finish"),
  };
}
