import { phrase } from "../../engine/phrase";
import { followedBy, THE_GM, type Awaited, type PlayProcedure } from "../../engine/procedure";
import { begin } from "./begin";
import { chronicleOf } from "./chronicle";
import { fortunesOf, morningMoves } from "./morning-moves";
import { morningView } from "./morning-view";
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

export const night: PlayProcedure<Night> = {
  id: "night",
  subsystem: ID,
  lifetime: "play",
  format: 3,
  schema: nightSchema,
  start: begin,
  moves: followedBy({ ...partyMoves, ...morningMoves }, suggestForUntold),
  title: ({ state: { venue } }) =>
    phrase(venue.place ? "carousing.nightAt" : "carousing.night", { place: venue.place }),
  awaited: ({ state }) => awaited(state),
  view: (sight) => ({
    pile: pileView(sight),
    ...(sight.state.turn === null ? { morning: morningView(sight) } : { party: partyView(sight) }),
  }),
  chronicle: ({ state }) => chronicleOf(state),
};
