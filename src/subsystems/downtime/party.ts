import { actsFor, definePlay, defineStart, phrase, recordOf, refuse, v, type MoveName } from "../../sdk";
import { hasDeparted, orUuid, spread, usersFor, whoEntries } from "../../sdk/people";
import { MOST_WEEKS, weekOf } from "../../sdk/time";
import { weeksAdvice } from "./advice";
import { doingsOf, dueOf, outcomesOf } from "./outcomes";
import { PARTY } from "./parties";
import { enlist, partyMoves } from "./party-moves";
import { cardView } from "./party-view";
import { routine } from "./routine";
import { ID, partyForm, partySchema, planKey, type Party } from "./state";
import { asSeen } from "./story";

export type PartyMove = MoveName<typeof partyMoves>;

/** One party's weeks, for as long as it keeps together. Each week that closes adds a page to its chronicle. */
export const weeks = definePlay({
  id: PARTY,
  subsystem: ID,
  format: 2,
  schema: partySchema,
  start: defineStart({
    options: v.object({ ...partyForm.entries, members: v.array(orUuid(v.object(whoEntries))) }),
    may: (user) => user.isGM,
    make(tools, { name, week, members }): Party {
      const clock = tools.world.clock();
      const usual = weekOf(clock) >= 1 && weekOf(clock) <= MOST_WEEKS ? weekOf(clock) : 1;
      const party = { name, week: week ?? usual, beganAt: clock.now, adventures: [], isAsking: true };
      const state: Party = { ...party, members: {}, reports: {}, questions: {} };
      if (members.length === 0) refuse("downtime.refused.nobody");
      for (const member of spread(tools.world, members)) enlist(tools, state, member);
      tools.log("downtime.log.began", { week: state.week });
      return state;
    },
  }),
  moves: partyMoves,
  participants: ({ members }) => Object.values(members),
  outcomes: (scope) => [...outcomesOf(scope), ...doingsOf(scope)],
  // The weeks speak for themselves.
  story: () => [],
  due: dueOf,
  title: ({ state: { name } }) => phrase(name ? "downtime.titleOf" : "downtime.ours", { name }),
  // Only those who are here: the others answer by email, and the GM is not to be prompted for them all week.
  awaited: ({ world, state }) =>
    Object.values(state.isAsking && !state.adventures.includes(state.week) ? state.members : {}).filter(
      (member) =>
        usersFor(world, member).some(({ isGM }) => !isGM) &&
        !hasDeparted(world, member.uuid) &&
        !recordOf(world, routine, member.uuid)?.plans[planKey(state.week)],
    ),
  conceal({ world, user, state }) {
    for (const report of [...Object.values(state.reports), ...Object.values(state.questions)])
      Object.assign(report, asSeen(report, actsFor(world, user, report.uuid)));
  },
  advice: weeksAdvice,
  view: cardView,
  chronicle: ({ state }) => ({
    sections: [{ heading: phrase("downtime.members"), lines: Object.values(state.members).map(({ name }) => name) }],
  }),
});
