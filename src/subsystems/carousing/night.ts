import { Outlet } from "../../engine/catalog";
import { phrase } from "../../engine/phrase";
import { followedBy, THE_GM, type Awaited, type PlayProcedure, type Turn } from "../../engine/procedure";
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

/** For whatever was made of a boon or trouble, which any move of the morning may have reworded, changed or struck. */
export const afterEachMove = new Outlet<(turn: Turn<Night>) => void>();

function followUp(turn: Turn<Night>): void {
  suggestForUntold(turn);
  for (const follow of afterEachMove.plugs(turn.world)) follow(turn);
}

export const night: PlayProcedure<Night> = {
  id: "night",
  subsystem: ID,
  lifetime: "play",
  format: 3,
  schema: nightSchema,
  start: begin,
  moves: followedBy({ ...partyMoves, ...morningMoves }, followUp),
  title: ({ state: { venue } }) =>
    phrase(venue.place ? "carousing.nightAt" : "carousing.night", { place: venue.place }),
  awaited: ({ state }) => awaited(state),
  view: (sight) => ({
    pile: pileView(sight),
    ...(sight.state.turn === null ? { morning: morningView(sight) } : { party: partyView(sight) }),
  }),
  chronicle: ({ state }) => chronicleOf(state),
};
