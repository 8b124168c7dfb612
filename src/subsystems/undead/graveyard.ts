import { defineRecord, phrase, type MoveName } from "../../sdk";
import { currentName } from "../../sdk/people";
import { graveMoves } from "./grave-moves";
import { haunting } from "./haunting";
import { ritualMoves } from "./ritual-moves";
import { spookinessOf } from "./souls";
import { graveyardSchema, ID } from "./state";

export type GraveyardMove = MoveName<typeof graveMoves | typeof ritualMoves>;

/** Every place and soul of the campaign in one record, since rituals reach across them and many dead have no actor. */
export const graveyard = defineRecord({
  id: "graveyard",
  subsystem: ID,
  home: "world",
  private: true,
  format: 2,
  schema: graveyardSchema,
  secrets: { places: () => true, souls: () => true },
  moves: { ...graveMoves, ...ritualMoves },
  upkeep({ state, world, edit }) {
    // Backwards, so that of an actor who lies in several places the first counts.
    for (const soul of Object.values(state.souls).reverse()) {
      soul.name = currentName(world, soul);
      const record = soul.uuid === null ? undefined : edit(haunting, soul.uuid);
      if (record) record.spookiness = spookinessOf(soul, world.clock()).total;
    }
  },
  title: () => phrase("undead.title"),
});
