import { actsFor, movesOf, NO_PAYLOAD, refuse, v, type Scope, type Turn } from "../../sdk";
import { cardName } from "../../sdk/dice";
import { line, overrideField } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { habits } from "./habits";
import { deal, endParty, leave, overrule, passTurn, stillIn, totalOf, undrawn } from "./rules";
import { shifted, STATUSES, type Night, type Reveller } from "./state";

const DEEDS_REMEMBERED = 50;
const move = movesOf<Night>();

/** `about` is a seat, or "" for a comrade who is not out tonight. The deed may be told aloud instead of typed. */
export const boastForm = v.object({ about: v.optional(v.string(), ""), deed: line() });
const overrideForm = v.object({ override: overrideField() });

export function revellerAt(night: Night, seat: string | null): Reveller | undefined {
  return night.revellers.find((reveller) => reveller.seat === seat);
}

export function seated({ state, subject }: Turn<Night>, seat = subject): Reveller {
  return revellerAt(state, seat) ?? refuse("carousing.refused.noSeat", { seat });
}

export function plays({ world, user, state }: Scope<Night>, seat: string): boolean {
  const reveller = revellerAt(state, seat);
  return reveller !== undefined && actsFor(world, user, reveller.uuid);
}

const hasTurn = (scope: Scope<Night>, seat: string) => scope.state.turn === seat && plays(scope, seat);
const isHost = ({ user, state }: Scope<Night>) => user.isGM && state.turn !== null;
const hostsFor = (scope: Scope<Night>, seat: string) => isHost(scope) && revellerAt(scope.state, seat)?.status === "in";

function closeTurn({ state, log, nextStep }: Turn<Night>): void {
  if (state.ending) log(`carousing.ending.${state.ending}`);
  nextStep();
}

/** Gives the new threshold. It starts from the actor, not the seat: a vow may have been taken since the night began. */
function shiftThreshold({ edit }: Turn<Night>, { uuid, threshold, status }: Reveller, by: number): number {
  const record = uuid === null ? undefined : edit(habits, uuid);
  if (record?.funThreshold === undefined) return shifted(threshold, status === "tooHard" ? 1 : 0);
  return (record.funThreshold = shifted(record.funThreshold, by));
}

export const partyMoves = {
  boast: move({
    payload: boastForm,
    subject: "seat",
    may: (scope, seat) => hasTurn(scope, seat) && !scope.state.hasBoasted,
    make(turn, { about, deed }) {
      const { state, subject, edit, log } = turn;
      if (about === subject) refuse("carousing.refused.ownDeed");
      const comrade = about ? seated(turn, about) : undefined;
      const record = deed && comrade?.uuid ? edit(habits, comrade.uuid) : undefined;
      const told = [
        ...state.boasts.filter((boast) => boast.about === about).map((boast) => boast.deed),
        ...(record?.boasts ?? []),
      ];
      if (deed && told.some((earlier) => isSameText(earlier, deed))) refuse("carousing.refused.oldDeed", { deed });

      if (record) record.boasts = [...record.boasts, deed].slice(-DEEDS_REMEMBERED);
      state.boasts.push({ by: subject, about, deed });
      state.hasBoasted = true;
      const data = { name: seated(turn).name, comrade: comrade?.name ?? { key: "carousing.absentComrade" }, deed };
      log(deed ? "carousing.log.boastedOf" : "carousing.log.boasted", data);
    },
  }),

  draw: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: (scope, seat) => hasTurn(scope, seat) && undrawn(scope.state.pile).length > 0,
    async make(turn) {
      const { state, dice, log } = turn;
      const card = await dice.pick(undrawn(state.pile));
      const overdone = deal(state, card);
      log("carousing.log.drew", { name: seated(turn).name, card: cardName(card), total: totalOf(state.pile) });
      for (const each of overdone)
        log("carousing.log.tooHard", { name: each.name, threshold: shiftThreshold(turn, each, 1) });
      closeTurn(turn);
    },
  }),

  leave: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: hasTurn,
    make(turn) {
      turn.log("carousing.log.left", { name: seated(turn).name });
      leave(turn.state, seated(turn));
      closeTurn(turn);
    },
  }),

  setStatus: move({
    payload: v.object({ status: v.picklist(STATUSES) }),
    subject: "seat",
    may: ({ user, state }, seat) => user.isGM && revellerAt(state, seat) !== undefined,
    make(turn, { status }) {
      const { state, log } = turn;
      const reveller = seated(turn);
      const [was, wasParty] = [reveller.status, state.turn !== null];
      if (status === was) return;
      if (status === "tooHard" && state.pile.length === 0) refuse("carousing.refused.noCard");
      overrule(state, reveller, status);
      shiftThreshold(turn, reveller, Number(status === "tooHard") - Number(was === "tooHard"));
      log(`carousing.log.overruled.${status}`, { name: reveller.name });
      if (wasParty) closeTurn(turn);
    },
  }),

  skip: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: (scope, seat) => isHost(scope) && scope.state.turn === seat && stillIn(scope.state).length > 1,
    make(turn) {
      turn.log("carousing.log.skipped", { name: seated(turn).name });
      passTurn(turn.state);
      closeTurn(turn);
    },
  }),

  lastOrders: move({
    payload: NO_PAYLOAD,
    may: isHost,
    make(turn) {
      endParty(turn.state, "called");
      closeTurn(turn);
    },
  }),

  setContext: move({
    payload: overrideForm,
    may: isHost,
    make({ state, log }, { override }) {
      state.venue.override = override;
      log(override === null ? "carousing.log.contextRestored" : "carousing.log.contextSet", { value: override ?? 0 });
    },
  }),

  setThreshold: move({
    payload: overrideForm,
    subject: "seat",
    may: hostsFor,
    make(turn, { override }) {
      const reveller = seated(turn);
      reveller.override = override;
      const key = override === null ? "carousing.log.tonightRestored" : "carousing.log.tonightSet";
      turn.log(key, { name: reveller.name, value: override ?? 0 });
    },
  }),
};
