import * as v from "valibot";
import { CORE } from "../engine/catalog";
import { uuidSchema } from "../engine/input";
import { LIMITS } from "../engine/limits";
import { recordOf } from "../engine/load";
import { phrase } from "../engine/phrase";
import { isGM, movesOf, type RecordProcedure } from "../engine/procedure";
import { BOOK, type ActorInfo, type World } from "../engine/world";
import { personFrom, personSchema } from "./person";

const schema = v.object({ party: v.optional(v.array(personSchema), () => []) });
type Party = v.InferOutput<typeof schema>;

export const party: RecordProcedure<Party> = {
  id: "party",
  subsystem: CORE,
  lifetime: "record",
  home: "world",
  private: true,
  format: 1,
  schema,
  moves: {
    save: movesOf<Party>()({
      payload: v.object({ uuids: v.pipe(v.array(uuidSchema), v.maxLength(LIMITS.roster)) }),
      may: isGM,
      make({ state, world, log }, { uuids }) {
        state.party = uuids.map((uuid) => personFrom(world, { name: "", uuid }));
        log("core.roster.saved");
      },
    }),
  },
  title: () => phrase("core.roster.from.party"),
};

/** The saved party or, until one is saved, the characters that players own. */
export function partyOf(world: World): ActorInfo[] {
  const saved = (recordOf(world, party, BOOK)?.party ?? []).flatMap(({ uuid }) => (uuid && world.actor(uuid)) || []);
  return saved.length > 0 ? saved : world.actors().filter((actor) => actor.isCharacter && actor.players.length > 0);
}
