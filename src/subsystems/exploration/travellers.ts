// Joining and leaving in mid-journey.
import { isGM, LIMITS, movesOf, NO_PAYLOAD, refuse, v, type Turn } from "../../sdk";
import { personFrom, someone, spread, whoEntries, type Person } from "../../sdk/people";
import { seatsOf, type Journey } from "./journey-state";

const move = movesOf<Journey>();

/** Seats go by place, so each choice moves with its traveller, and a click on an old seat goes stale. */
function reseat({ state, nextStep }: Turn<Journey>, people: (Person & { seat?: string })[]): void {
  for (const check of Object.values(state.checks))
    if (check.isShared) check.travellers ??= state.travellers.map(someone);
  const earlier = state.choices;
  state.travellers = people.map(someone);
  state.choices = {};
  for (const [index, { seat }] of seatsOf(state).entries()) {
    const chosen = earlier[people[index]?.seat ?? ""];
    if (chosen) state.choices[seat] = chosen;
  }
  nextStep();
}

export const travellerMoves = {
  /** Of a group, those who are not travelling yet. */
  join: move({
    payload: v.object(whoEntries),
    may: isGM,
    make(turn, who) {
      const { world, state } = turn;
      const given = spread(world, [who]).map((each) => personFrom(world, each));
      const joining = given.filter(({ uuid }) => !uuid || !state.travellers.some((each) => each.uuid === uuid));
      const all = [...seatsOf(state), ...joining];
      if (joining.length === 0) refuse("core.roster.twice");
      if (all.length > LIMITS.roster) refuse("core.refused.listFull", { limit: LIMITS.roster });
      reseat(turn, all);
      turn.log("exploration.log.joined", { names: joining.map(({ name }) => name) });
    },
  }),

  leave: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: (scope, seat) => isGM(scope) && seatsOf(scope.state).some((each) => each.seat === seat),
    make(turn) {
      const seats = seatsOf(turn.state);
      reseat(
        turn,
        seats.filter(({ seat }) => seat !== turn.subject),
      );
      turn.log("exploration.log.parted", { name: seats.find(({ seat }) => seat === turn.subject)?.name ?? "" });
    },
  }),
};
