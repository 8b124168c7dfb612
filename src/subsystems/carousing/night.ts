import { definePlay, followedBy, phrase, THE_GM, type Awaited, type MoveName, type Turn } from "../../sdk";
import { crowdWords } from "../../sdk/people";
import { nightAdvice } from "./advice";
import { begin } from "./begin";
import { followFortunes } from "./bonds";
import { chronicleOf } from "./chronicle";
import { fortunesOf, morningMoves } from "./morning-moves";
import { morningView } from "./morning-view";
import { outcomesOf } from "./outcomes";
import { partyMoves } from "./party-moves";
import { partyView, pileView } from "./party-view";
import { ID, nightSchema, type Night } from "./state";
import { suggestForUntold } from "./suggestions";

function awaited(night: Night): Awaited[] {
  if (night.turn !== null) return night.revellers.filter(({ seat }) => seat === night.turn);
  const guessing = night.revellers.filter(({ seat, uuid }) =>
    fortunesOf(night, seat).some(
      ([id]) => uuid !== null && !night.tales[id]?.meaning && !night.tales[id]?.guesses[seat],
    ),
  );
  return guessing.length > 0 ? guessing : [THE_GM];
}

const titleOf = ({ venue: { place } }: Night) => phrase(place ? "carousing.nightAt" : "carousing.night", { place });

function afterMove(turn: Turn<Night>): void {
  suggestForUntold(turn);
  followFortunes(turn);
}

export type NightMove = MoveName<typeof partyMoves | typeof morningMoves>;

export const night = definePlay({
  id: "night",
  subsystem: ID,
  format: 3,
  schema: nightSchema,
  start: begin,
  moves: followedBy({ ...partyMoves, ...morningMoves }, afterMove),
  title: ({ state }) => titleOf(state),
  participants: ({ revellers }) => revellers,
  outcomes: (scope) => outcomesOf(scope, titleOf(scope.state)),
  story: ({
    state: {
      revellers,
      venue: { place },
    },
  }) => [phrase(place ? "carousing.wentTo" : "carousing.wentOut", { names: crowdWords(revellers), place })],
  awaited: ({ state }) => awaited(state),
  advice: nightAdvice,
  view: (scope) => ({
    pile: pileView(scope),
    ...(scope.state.turn === null ? { morning: morningView(scope) } : { party: partyView(scope) }),
  }),
  chronicle: ({ state }) => chronicleOf(state),
});
