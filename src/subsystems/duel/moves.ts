import { actsFor, isGM, movesOf, NO_PAYLOAD, refuse, sealing, v, type Scope, type Turn } from "../../sdk";
import { entryMoves, line, toggle, wholeNumber } from "../../sdk/forms";
import { handCard, prizeCard } from "./cards";
import { chooseBid } from "./opponent";
import { beginRound, closeRound, opponentOf, settleRound, voidRound } from "./rules";
import { costOf } from "./stakes";
import { bidSchema, epilogueForm, INJURY_ROWS, SEATS, seatSchema, SURRENDER, type Duel, type Seat } from "./state";
import { aftersOf, endingOf, isUndone, outcomesOf } from "./story";

const move = movesOf<Duel>();
const onInjury = entryMoves("injury", (duel: Duel) => duel.injuries);

export const detailForm = v.object({ detail: line() });
export const automaticForm = v.object({ isAutomatic: toggle() });

const isSeat = (seat: string): seat is Seat => v.is(seatSchema, seat);
const fights = ({ world, user, state }: Scope<Duel>) => SEATS.some((seat) => actsFor(world, user, state[seat].uuid));

function logEnding({ state, log }: Turn<Duel>): void {
  const ending = endingOf(state);
  if (ending) log(ending.key, ending.data);
}

function goOn(turn: Turn<Duel>): void {
  turn.state.ending = null;
  closeRound(turn.state);
  turn.log("duel.log.goesOn");
  logEnding(turn);
  turn.nextStep();
}

export const bidding = sealing<Duel, { card: number }>({
  choice: v.object({ card: bidSchema }),
  seats: (duel) =>
    (duel.prize ? SEATS : [])
      .filter((seat) => !duel[seat].isAutomatic)
      .map((seat) => ({ seat, name: duel[seat].name, uuid: duel[seat].uuid })),
  check(duel, seat, { card }) {
    if (isSeat(seat) && card !== SURRENDER && !duel[seat].hand.includes(card)) {
      refuse("duel.refused.notInHand", { card: handCard(duel, seat, card).name, name: duel[seat].name });
    }
  },
  async reveal(turn, choices) {
    const { state, dice, log } = turn;
    const prize = state.prize ?? refuse("core.refused.notNow");
    const bidOf = (seat: Seat) => choices[seat]?.card ?? chooseBid(state, seat, prize, dice);
    const bids = { A: await bidOf("A"), B: await bidOf("B") };
    await settleRound(state, prize, bids, dice);
    const [cardA, cardB] = SEATS.map((seat) => handCard(state, seat, bids[seat]).name);
    log("duel.log.bids", {
      round: state.round,
      nameA: state.A.name,
      nameB: state.B.name,
      cardA: cardA ?? "",
      cardB: cardB ?? "",
    });
    for (const { key, data } of [...outcomesOf(state).map(({ text }) => text), ...aftersOf(state)]) log(key, data);
    logEnding(turn);
  },
});

export const moves = {
  turnPrize: move({
    payload: NO_PAYLOAD,
    may: (scope) => !scope.state.prize && !scope.state.ending && fights(scope),
    async make({ state, dice, log, nextStep }) {
      await beginRound(state, dice);
      if (state.prize) log("duel.log.prize", { round: state.round, card: prizeCard(state, state.prize).name });
      nextStep();
    },
  }),

  setAutomatic: move({
    payload: automaticForm,
    subject: "A or B",
    may: (scope, seat) =>
      isGM(scope) && isSeat(seat) && !scope.state.ending && !scope.state[opponentOf(seat)].isAutomatic,
    make({ state, subject, unseal, log }, { isAutomatic }) {
      if (!isSeat(subject)) return;
      state[subject].isAutomatic = isAutomatic;
      unseal(subject);
      log(isAutomatic ? "duel.log.automatic" : "duel.log.byHand", { name: state[subject].name });
    },
  }),

  interrupt: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && !scope.state.ending,
    make(turn) {
      voidRound(turn.state, "interrupted");
      logEnding(turn);
      turn.nextStep();
    },
  }),

  goOn: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && scope.state.ending !== null && scope.state.ending !== "spent",
    make: goOn,
  }),

  /** Some rows leave a choice, such as which limb. */
  describe: onInjury(detailForm, fights, (injury, { detail }, { state, log }) => {
    injury.detail = detail;
    log("duel.log.described", { name: state[injury.seat].name, cost: costOf(state, injury.prize), detail });
  }),

  strike: onInjury(NO_PAYLOAD, isGM, (injury, _, turn) => {
    const { state, subject, log } = turn;
    delete state.injuries[subject];
    log("duel.log.struck", { name: state[injury.seat].name, cost: costOf(state, injury.prize) });
    if (state.ending === "lethal" && !SEATS.some((seat) => isUndone(state, seat))) goOn(turn);
  }),

  inflict: move({
    payload: v.object({ row: wholeNumber(1, INJURY_ROWS) }),
    subject: "A or B",
    may: (scope, seat) => isGM(scope) && isSeat(seat),
    make({ state, subject: seat, newId, log }, { row }) {
      if (!isSeat(seat)) return;
      state.injuries[newId()] = { seat, prize: `${seat}${row}`, round: state.round, detail: "", byGm: true };
      log("duel.log.inflicted", { name: state[seat].name, cost: costOf(state, `${seat}${row}`) });
    },
  }),

  finish: move({
    payload: epilogueForm,
    may: (scope) => isGM(scope) && scope.state.ending !== null,
    make({ state, log, end }, { epilogue }) {
      state.epilogue = epilogue;
      log("duel.log.finished");
      end();
    },
  }),
};
